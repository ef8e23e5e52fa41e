import { loadPolicy } from '../../../core/syntax/load';
import { putInForce } from '../../../storage/indexeddb/policies';
import { importFiles } from '../../../jobs/import';
import type { ImportReport } from '../../../jobs/import-job';
import { confirmClock } from '../../clock-store';
import { showOwnJournal } from '../../journal-store';
import { createJob } from '../../kit/job';
import { chosenOptions, useImportOptions } from './options';

export const importJob = createJob<ImportReport>();

let cancelled = new AbortController();
let queue: Promise<unknown> = Promise.resolve();

/** Files that are chosen during an import wait for it. `policy` is the text of one to put in force first. */
export function startImport(files: File[] | Promise<File[]>, policy?: string): void {
  const { signal } = cancelled;
  const typed = useImportOptions.getState();
  queue = queue.then(() =>
    importJob.run(async ({ progress }) => {
      if (!(await confirmClock())) throw new Error('Set the clock right, then import again.');
      const options = await chosenOptions(typed);
      if (policy !== undefined) {
        const parsed = await loadPolicy(policy);
        if (!parsed.ok) throw new Error('The policy has a problem, so it was not saved.');
        await putInForce(parsed.policy);
      }
      showOwnJournal();
      return importFiles(await files, options, { signal, progress });
    }),
  );
}

/** Unlike the job's own cancel, it leaves a report of what was added. */
export function cancelImport(): void {
  cancelled.abort();
  cancelled = new AbortController();
}
