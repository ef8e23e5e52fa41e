import { commitBatch } from '../storage/indexeddb/import-commit';
import type { ImportOptions, ImportReport } from './import-job';
import type { Preview } from './import-preview';
import { type JobControl, UNWATCHED } from './runner';
import { withWorker } from './threads';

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
  return withWorker('import', UNWATCHED, async (worker) => {
    const cancel = () => void worker.cancel();
    if (control.signal.aborted) cancel();
    control.signal.addEventListener('abort', cancel);
    try {
      return await worker.run(files, options, (bytes) => control.progress(bytes, total), commitBatch);
    } finally {
      control.signal.removeEventListener('abort', cancel);
    }
  });
}
