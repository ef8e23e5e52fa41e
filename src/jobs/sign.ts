import { StorageFull } from '../core/guard/store';
import { bytesIn, type Snapshot } from '../core/journal/source';
import { Outdated } from '../core/journal/state';
import { caughtUp, ownReceipt, recordsBehind, type SignedSnapshot, signJournal, storeTree } from '../core/keeping/sign';
import { receiptFromFiles } from '../journal/evidence/receipt-from-files';
import type { JournalSource } from '../journal/search/source';
import { journalStore } from '../storage/indexeddb/journal-store';
import { withTreeLock } from '../storage/indexeddb/locks';
import { ownJournal, storedNow } from '../storage/indexeddb/own-journal';
import { readerHere, readerOnWorkers } from './check';
import { type JobControl, UNWATCHED } from './runner';

/** Fewer records than this are added to the tree sooner than a worker starts. */
const WORTH_A_WORKER = 500;

/** Brings the stored tree up to date on workers, if it is far behind. */
export function catchUpTree(control: JobControl = UNWATCHED): Promise<void> {
  return withTreeLock(async () => {
    if (recordsBehind(await storedNow()) < WORTH_A_WORKER) return;
    const snapshot = await journalStore.snapshot();
    const { stored } = await caughtUp(snapshot, readerOnWorkers(control));
    // If it cannot be stored, whoever signs next grows it again.
    await storeTree(journalStore, snapshot, stored).catch((error: unknown) => {
      if (!(error instanceof StorageFull || error instanceof Outdated)) throw error;
    });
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
  async function* chunks() {
    for (const [done, { blob }] of snapshot.chunks.entries()) {
      control.signal.throwIfAborted();
      control.progress(done, snapshot.chunks.length);
      yield { bytes: await bytesIn(blob) };
    }
  }
  return receiptFromFiles(snapshot.signed, chunks(), seq);
}
