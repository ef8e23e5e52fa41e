import { create } from 'zustand';
import { importFiles } from '../../../workers/import';
import type { ImportReport } from '../../../workers/import-job';
import { confirmClock } from '../../clock-store';
import { showOwnJournal } from '../../journal-store';
import { createJob } from '../../kit/job';

export const importJob = createJob<ImportReport>();

/** As typed. Blank means each file's own name. */
export const useAgentName = create(() => ({ typed: '' }));

export const agentName = () => useAgentName.getState().typed.trim() || undefined;

let cancelled = new AbortController();
let queue: Promise<unknown> = Promise.resolve();

/** Files that are chosen during an import wait for it. */
export function startImport(files: File[] | Promise<File[]>): void {
  const { signal } = cancelled;
  const agent = agentName();
  queue = queue.then(() =>
    importJob.run(async ({ progress }) => {
      if (!(await confirmClock())) throw new Error('Set the clock right, then import again.');
      showOwnJournal();
      return importFiles(await files, { agent }, { signal, progress });
    }),
  );
}

/** Unlike the job's own cancel, it leaves a report of what was added. */
export function cancelImport(): void {
  cancelled.abort();
  cancelled = new AbortController();
}
