import { csvHeader } from '../journal/csv';
import type { Stage } from '../storage/indexeddb/staging';
import { joinedCsv } from './csv-parts';
import type { JobControl } from './runner';
import { withWorkers } from './threads';

export function makeCsv(chunks: Blob[], stage: Stage, { signal, progress }: JobControl): Promise<Blob> {
  return withWorkers('csv', { signal, most: chunks.length }, (workers) =>
    joinedCsv({ header: csvHeader(), stage, progress }, workers, chunks, (worker, lines) => worker.write(lines)),
  );
}
