import type { Snapshot } from '../core/journal/source';
import { ownReceipt, recordsBehind, type SignedSnapshot, signJournal } from '../core/keeping/sign';
import { receiptFromFiles } from '../journal/evidence/receipt-from-files';
import type { JournalSource } from '../journal/search/source';
import { journalStore } from '../storage/indexeddb/journal-store';
import { withTreeLock } from '../storage/indexeddb/locks';
import { ownJournal, storedNow } from '../storage/indexeddb/own-journal';
import { readerHere } from './check';
import { type JobControl, UNWATCHED } from './runner';
import { withWorker } from './threads';

/** Fewer records than this are added to the tree sooner than a worker starts. */
const WORTH_A_WORKER = 500;

/** Brings the stored tree up to date off the page's thread, if it is far behind. */
export function catchUpTree(control: JobControl = UNWATCHED): Promise<void> {
  return withTreeLock(async () => {
    if (recordsBehind(await storedNow()) < WORTH_A_WORKER) return;
    await withWorker('sign', control, (worker) => worker.catchUp(control.progress));
  }, control.signal);
}

export async function signOwnJournal(control: JobControl, { forReceipt = false } = {}): Promise<SignedSnapshot> {
  await catchUpTree(control);
  return signJournal(journalStore, readerHere(control), { now: new Date().toISOString(), forReceipt });
}

/** This studio's own journal is signed first. An opened one has the signed files that came with it. */
export function signedSnapshot(source: JournalSource, control: JobControl, { forReceipt = false } = {}) {
  return source === ownJournal ? signOwnJournal(control, { forReceipt }) : source.snapshot();
}

/** Throws, with a sentence for the user, if there can be none. Only this studio's own key can sign a `periodStart`. */
export async function receiptOf(
  snapshot: Snapshot | SignedSnapshot,
  seq: number,
  control: JobControl,
  periodStart?: number,
): Promise<string> {
  if ('vouched' in snapshot) return ownReceipt(snapshot, await journalStore.signingKey(), seq, periodStart);
  return receiptFromFiles(snapshot.signed, readerHere(control).bytes(snapshot), seq);
}
