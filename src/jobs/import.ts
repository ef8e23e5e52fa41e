import { proxy } from 'comlink';
import { commitBatch, type ReadyBatch } from '../storage/indexeddb/import-commit';
import type { ImportOptions, ImportReport } from './import-job';
import type { Preview } from './import-preview';
import type { ImportApi } from './import.worker';
import { type JobControl, withPool } from './pool';

const spawn = () => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' });

const sizeOf = (files: File[]) => files.reduce((bytes, file) => bytes + file.size, 0);

/** What importing under the policy `text` would store. */
export function previewFiles(
  files: File[],
  options: ImportOptions,
  text: string,
  control: JobControl,
): Promise<Preview> {
  const total = sizeOf(files);
  return withPool<ImportApi, Preview>(spawn, { signal: control.signal, most: 1 }, ({ workers: [worker] }) => {
    if (!worker) throw new Error('No worker started.');
    return worker.preview(
      files,
      options,
      text,
      proxy((bytes: number) => control.progress(bytes, total)),
    );
  });
}

/** Imports transcripts into this studio's journal. When cancelled it ends its batch, and reports what it did add. */
export function importFiles(files: File[], options: ImportOptions, control: JobControl): Promise<ImportReport> {
  const total = sizeOf(files);
  const never = new AbortController().signal;
  return withPool<ImportApi, ImportReport>(spawn, { signal: never, most: 1 }, async ({ workers: [worker] }) => {
    if (!worker) throw new Error('No worker started.');
    const cancel = () => void worker.cancel();
    if (control.signal.aborted) cancel();
    control.signal.addEventListener('abort', cancel);
    try {
      return await worker.run(
        files,
        options,
        proxy((bytes: number) => control.progress(bytes, total)),
        proxy((batch: ReadyBatch) => commitBatch(batch)),
      );
    } finally {
      control.signal.removeEventListener('abort', cancel);
    }
  });
}
