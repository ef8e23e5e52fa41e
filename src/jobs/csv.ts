import { csvHeader } from '../journal/csv';
import type { Stage } from '../storage/indexeddb/staging';
import type { CsvWorker } from './csv.worker';
import { joinCsv } from './join-blobs';
import { type JobControl, withPool } from './pool';

const spawn = () => new Worker(new URL('./csv.worker.ts', import.meta.url), { type: 'module' });

/** Small chunks, such as a filter's matches, are sent together up to this size, to spare a message for each. */
const BATCH_BYTES = 2 ** 19;

/** Each worker writes its rows to a file of its own. The CSV is slices of those files, in the journal's order. */
export function makeCsv(chunks: Blob[], stage: Stage, { signal, progress }: JobControl): Promise<Blob> {
  const batches = batched(chunks);
  return withPool<CsvWorker, Blob>(spawn, { signal, most: batches.length }, async (pool) => {
    await Promise.all(pool.workers.map((worker) => worker.begin(stage.name)));
    const spans = [];
    const written = pool.map(batches, async (worker, lines) => ({
      file: pool.workers.indexOf(worker),
      ...(await worker.write(lines)),
    }));
    for await (const span of written) progress(spans.push(span), batches.length);
    const files = await Promise.all(pool.workers.map((worker) => worker.end()));
    return joinCsv(csvHeader(), files, spans);
  });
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
