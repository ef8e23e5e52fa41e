import { loadPolicy } from '../../../core/syntax/load';
import { putInForce } from '../../../storage/indexeddb/policies';
import { importFiles } from '../../../jobs/import';
import type { ImportReport } from '../../../jobs/import-job';
import { confirmClock } from '../../clock-store';
import { showOwnJournal } from '../../journal-store';
import { createJob } from '../../kit/job';
import { notingInterruption } from './interrupted';
import { chosenOptions, type TypedOptions, useImportOptions } from './options';

export const importJob = createJob<ImportReport>();

interface Choices {
  typed?: TypedOptions;
  /** The text of a policy to put in force first. */
  policy?: string;
  evenIfOld?: boolean;
}

let cancelled = new AbortController();
let queue: Promise<unknown> = Promise.resolve();
/** The last import's files that version 0.1 may have imported. */
let heldBack: { files: File[]; typed?: TypedOptions } = { files: [] };

/** Files that are chosen during an import wait for it. */
export function startImport(chosen: File[] | Promise<File[]>, choices: Choices = {}): void {
  const { signal } = cancelled;
  const { typed = useImportOptions.getState(), policy, evenIfOld } = choices;
  queue = queue.then(() =>
    importJob.run(async ({ progress }) => {
      if (!(await confirmClock())) throw new Error('Set the clock right, then import again.');
      const options = { ...(await chosenOptions(typed)), evenIfOld };
      if (policy !== undefined) {
        const parsed = await loadPolicy(policy);
        if (!parsed.ok) throw new Error('The policy has a problem, so it was not saved.');
        await putInForce(parsed.policy);
      }
      showOwnJournal();
      const files = await chosen;
      const report = await notingInterruption(files, () => importFiles(files, options, { signal, progress }));
      heldBack = { files: files.filter((_, at) => report.files[at]?.mayBeOld), typed };
      return report;
    }),
  );
}

export const importHeldBack = () => startImport(heldBack.files, { typed: heldBack.typed, evenIfOld: true });

/** Unlike the job's own cancel, it leaves a report of what was added. */
export function cancelImport(): void {
  cancelled.abort();
  cancelled = new AbortController();
}
