import type { OpenedJournal } from '../../../storage/indexeddb/opened';
import type { Snapshot } from '../../../core/journal/source';
import { isOwn, type OwnSnapshot } from '../../../core/keeping/journal-store';
import { journalStore } from '../../../storage/indexeddb/journal-store';
import type { Opening } from '../../../jobs/open';
import type { JobControl } from '../../../jobs/runner';
import { signedSnapshot } from '../../../jobs/sign';
import { showOpenedJournal, showOwnJournal, useJournal } from '../../journal-store';
import { createJob } from '../../kit/job';
import { navigate } from '../../route';
import { trustFor } from '../check/check-store';
import { downloadCsv, downloadLines, downloadZip } from './download';

const blobsOf = ({ chunks }: Snapshot) => chunks.map(({ blob }) => blob);

function noteCopy({ state: { generation, chain } }: OwnSnapshot): Promise<void> {
  return journalStore.commit(generation, () => ({ notes: { copiedThrough: chain.head.seq } }));
}

function download(
  name: string,
  save: (snapshot: Snapshot, control: JobControl) => Promise<void>,
  { isCopy, signs = false }: { isCopy: boolean; signs?: boolean },
) {
  const job = createJob();
  const start = () =>
    job.run(async (control) => {
      const { source } = useJournal.getState();
      const snapshot = await (signs ? signedSnapshot(source, control) : source.snapshot());
      await save(snapshot, control);
      // A full quota must not turn the download that relieves it into a failure.
      if (isCopy && isOwn(snapshot)) await noteCopy(snapshot).catch(() => undefined);
    });
  return { name, job, start };
}

/** Each holds the whole of the journal that is shown. A CSV cannot be checked or restored, so it is no copy. */
export const JSON_LINES = download('JSON lines', (snapshot) => downloadLines(blobsOf(snapshot)), { isCopy: true });
export const CSV = download('CSV', (snapshot, control) => downloadCsv(blobsOf(snapshot), control), { isCopy: false });
export const ZIP = download('folder as zip', downloadZip, { isCopy: true, signs: true });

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
