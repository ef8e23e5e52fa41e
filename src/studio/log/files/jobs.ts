import type { OpenedJournal } from '../../../storage/indexeddb/opened';
import { isOwn } from '../../../core/keeping/journal-store';
import { journalStore } from '../../../storage/indexeddb/journal-store';
import type { Opening } from '../../../jobs/open';
import type { JobControl } from '../../../jobs/runner';
import { signedSnapshot } from '../../../jobs/sign';
import { showOpenedJournal, showOwnJournal, useJournal } from '../../journal-store';
import { createJob } from '../../kit/job';
import { navigate } from '../../route';
import { trustFor } from '../check/check-store';
import { blobsOf, downloadLines, downloadZip, type LinesForm } from './download';

/** Each download holds the whole of the journal that is shown. */
function download(name: string, form: LinesForm | 'zip') {
  const job = createJob();
  const save = async (control: JobControl) => {
    const { source } = useJournal.getState();
    const snapshot = await (form === 'zip' ? signedSnapshot(source, control) : source.snapshot());
    await (form === 'zip'
      ? downloadZip(snapshot, control)
      : downloadLines(blobsOf(snapshot), form, 'journal', control));
    // A CSV cannot be checked or restored, so it is no copy.
    if (form === 'csv' || !isOwn(snapshot)) return;
    const { generation, chain } = snapshot.state;
    // A full quota must not turn the download that relieves it into a failure.
    await journalStore.commit(generation, () => ({ notes: { copiedThrough: chain.head.seq } })).catch(() => undefined);
  };
  return { name, job, start: () => job.run(save) };
}

export const JSON_LINES = download('JSON lines', 'jsonl');
export const CSV = download('CSV', 'csv');
export const ZIP = download('folder as zip', 'zip');

export type JournalDownload = ReturnType<typeof download>;

export const opening = createJob<Opening>();
export const restoring = createJob<{ records: number; head: number }>();

let opened: OpenedJournal | undefined;

export const openedJournal = (): OpenedJournal | undefined => opened;

/** The journal that is shown stays if these files cannot be opened. */
export async function openFiles(files: File[]): Promise<void> {
  restoring.reset();
  const result = await opening.run(async (control) => (await import('../../../jobs/open')).openJournal(files, control));
  if (result?.ok) show(result.journal);
}

export function closeOpened(): void {
  restoring.reset();
  show(undefined);
}

/** The checkpoints that were given for it go with it, and so do its findings. */
export async function restoreOpened(): Promise<void> {
  const journal = opened;
  if (!journal) return;
  const result = await restoring.run(async (control) =>
    (await import('../../../jobs/open')).restoreOpenedJournal(journal, await trustFor(), control),
  );
  if (result) show(undefined);
}

function show(journal: OpenedJournal | undefined): void {
  opened?.close();
  opened = journal;
  if (journal) showOpenedJournal(journal, journal.name);
  else {
    opening.reset();
    showOwnJournal();
  }
  navigate({ record: undefined }, { replace: true });
}
