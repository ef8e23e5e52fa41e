import { createEndpoint, transfer } from 'comlink';
import { commitBatch } from '../storage/indexeddb/import-commit';
import type { ImportOptions, ImportReport } from './import-job';
import type { Preview } from './import-preview';
import { type JobControl, UNWATCHED } from './runner';
import { withWorker, withWorkers } from './threads';

/** From this size on, masking on a second thread saves more than it costs to start one. */
const TWO_THREADS_BYTES = 4_000_000;

const sizeOf = (files: File[]) => files.reduce((bytes, file) => bytes + file.size, 0);

/** What importing under the policy `text` would store. */
export function previewFiles(
  files: File[],
  options: ImportOptions,
  text: string,
  control: JobControl,
): Promise<Preview> {
  const total = sizeOf(files);
  return withWorker('import', control, (worker) =>
    worker.preview(files, options, text, (bytes) => control.progress(bytes, total)),
  );
}

/** Imports transcripts into this studio's journal. When cancelled it ends its batch, and reports what it did add. */
export function importFiles(files: File[], options: ImportOptions, control: JobControl): Promise<ImportReport> {
  const total = sizeOf(files);
  return withWorkers('import', { ...UNWATCHED, most: total < TWO_THREADS_BYTES ? 1 : 2 }, async ([worker, second]) => {
    const cancel = () => void worker.cancel();
    if (control.signal.aborted) cancel();
    control.signal.addEventListener('abort', cancel);
    try {
      const port = await second?.[createEndpoint]();
      const masker = port && transfer(port, [port]);
      return await worker.run(files, options, (bytes) => control.progress(bytes, total), commitBatch, masker);
    } finally {
      control.signal.removeEventListener('abort', cancel);
    }
  });
}
