import { createEndpoint, transfer } from 'comlink';
import type { ImportOptions, ImportReport } from './import-job';
import type { Preview } from './import-preview';
import { type JobControl, UNWATCHED } from './runner';
import { withWorker } from './threads';

function progressOf(files: File[], { progress }: JobControl): (bytes: number) => void {
  const total = files.reduce((bytes, file) => bytes + file.size, 0);
  return (bytes) => progress(bytes, total);
}

/** What importing under the policy `text` would store. */
export function previewFiles(
  files: File[],
  options: ImportOptions,
  text: string,
  control: JobControl,
): Promise<Preview> {
  return withWorker('import', control, (worker) => worker.preview(files, options, text, progressOf(files, control)));
}

/** Imports transcripts into this studio's journal. When cancelled it ends its batch, and reports what it did add. */
export function importFiles(files: File[], options: ImportOptions, control: JobControl): Promise<ImportReport> {
  return withWorker('import', UNWATCHED, (reader) =>
    withWorker('import', UNWATCHED, async (writer) => {
      const cancel = () => void reader.cancel();
      if (control.signal.aborted) cancel();
      control.signal.addEventListener('abort', cancel);
      try {
        const port = await writer[createEndpoint]();
        return await reader.run(files, options, progressOf(files, control), transfer(port, [port]));
      } finally {
        control.signal.removeEventListener('abort', cancel);
      }
    }),
  );
}
