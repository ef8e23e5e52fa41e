import type { Question } from '../../core/keeping/journal-store';
import { coalesced, listen } from '../../storage/indexeddb/changes';
import { chooseWorkspace, updateWorkspace } from '../../storage/indexeddb/workspace';
import { runRetention } from '../../jobs/retention';
import { UNWATCHED } from '../../jobs/runner';
import { signOwnJournal } from '../../jobs/sign';
import { createJob } from '../kit/job';
import { useFolderStatus, workspace } from './workspace-store';

/** Each write copies the day's whole file, so the rest between two grows with that file. */
const LEAST_REST_MS = 1000;
const LONGEST_REST_MS = 30_000;
const BYTES_A_MS_OF_REST = 10_000;

/** Anything may happen to the folder, so it is looked at this often even if nothing is new. */
const LOOK_EVERY_MS = 60_000;

/** Resolves with the bytes that it had to copy. */
async function write(): Promise<number> {
  const began = performance.now();
  const status = await updateWorkspace(
    () => signOwnJournal(UNWATCHED),
    (done, total) => {
      if (performance.now() - began > LEAST_REST_MS) useFolderStatus.setState({ writing: { done, total } });
    },
  );
  useFolderStatus.setState({ status }, true);
  return status.state === 'current' ? status.copied : 0;
}

export const writeSoon = coalesced(async () => {
  const copied = await write();
  const rest = Math.max(LEAST_REST_MS, Math.min(LONGEST_REST_MS, copied / BYTES_A_MS_OF_REST));
  await new Promise((resolve) => setTimeout(resolve, rest));
});

setInterval(writeSoon, LOOK_EVERY_MS);
listen('policy', writeSoon);

/** Call it from a click: the browser asks for permission only then. */
export async function writeNow(): Promise<void> {
  await workspace.get()?.handle.requestPermission({ mode: 'readwrite' });
  await write();
}

export async function pickFolder(): Promise<void> {
  try {
    await chooseWorkspace(await showDirectoryPicker({ id: 'okay-guard', mode: 'readwrite' }));
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return;
    throw error;
  }
  await write();
}

export async function forgetFolder(): Promise<void> {
  await chooseWorkspace(undefined);
  useFolderStatus.setState({}, true);
}

export const pruning = createJob();

/** A person's answer, until retention has taken it up. */
let agreed: Question | undefined;

export const pruneSoon = coalesced(() =>
  pruning.run(async (control) => {
    const answer = agreed;
    agreed = undefined;
    await runRetention(control, answer);
  }),
);

export function removeAnyway(question: Question): void {
  agreed = question;
  pruneSoon();
}
