import { csvHeader } from '../journal/csv';
import type { Stage } from '../storage/indexeddb/staging';
import { joinedCsv } from './csv-parts';
import type { JobControl } from './runner';
import { withWorkers } from './threads';

/** Small chunks, such as a filter's matches, are sent together up to this size, to spare a message for each. */
const BATCH_BYTES = 2 ** 19;

export function makeCsv(chunks: Blob[], stage: Stage, { signal, progress }: JobControl): Promise<Blob> {
  const batches = batched(chunks);
  return withWorkers('csv', { signal, most: batches.length }, (workers) =>
    joinedCsv({ header: csvHeader(), stage, progress }, workers, batches, (worker, lines) => worker.write(lines)),
  );
}

function batched(chunks: Blob[]): Blob[][] {
  const batches: Blob[][] = [];
  let batch: Blob[] = [];
  let size = 0;
  for (const [index, chunk] of chunks.entries()) {
    batch.push(chunk);
    size += chunk.size;
    if (size < BATCH_BYTES && index < chunks.length - 1) continue;
    batches.push(batch);
    [batch, size] = [[], 0];
  }
  return batches;
}
