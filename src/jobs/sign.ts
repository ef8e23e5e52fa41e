import type { Snapshot } from '../core/journal/source';
import { receiptFromFiles } from '../journal/evidence/receipt-from-files';
import { compareRoot, needsRoot } from '../journal/evidence/signed-root';
import type { CheckResult } from '../journal/findings/result';
import type { JournalSource } from '../journal/search/source';
import { ownJournal } from '../storage/indexeddb/own-journal';
import { ownReceipt, recordsBehind, signJournal } from '../storage/indexeddb/signing';
import { type JobControl, UNWATCHED } from './runner';
import { withWorker } from './threads';

/** Fewer records than this are added to the tree sooner than a worker starts. */
const WORTH_A_WORKER = 500;

/** Brings the tree up to date off the page's thread, if it is far behind. */
export async function catchUpTree({ signal, progress }: JobControl = UNWATCHED): Promise<void> {
  if ((await recordsBehind()) < WORTH_A_WORKER) return;
  await withWorker('sign', { signal }, (worker) => worker.catchUp(progress));
}

/** This studio's own journal is signed first. An opened one has the signed files that came with it. */
export async function signedSnapshot(source: JournalSource, control: JobControl): Promise<Snapshot> {
  if (source !== ownJournal) return source.snapshot();
  await catchUpTree(control);
  const { files } = await signJournal();
  return { ...(await source.snapshot()), signed: files };
}

/** Throws, with a sentence for the user, if there can be none. Only this studio's own key can sign a `periodStart`. */
export async function receiptOf(
  source: JournalSource,
  seq: number,
  control: JobControl,
  periodStart?: number,
): Promise<string> {
  if (source === ownJournal) {
    await catchUpTree(control);
    return ownReceipt(seq, periodStart);
  }
  const { chunks, signed } = await source.snapshot();
  return receiptFromFiles(signed, inTurn(chunks, control), seq);
}

/** Compares the signed root with the records, where the result calls for it. */
export async function withRoot(
  result: CheckResult,
  { chunks, signed }: Snapshot,
  control: JobControl,
): Promise<CheckResult> {
  return needsRoot(result) ? compareRoot(result, signed, inTurn(chunks, control)) : result;
}

async function* inTurn(chunks: Snapshot['chunks'], { signal, progress }: JobControl) {
  for (const [done, { blob }] of chunks.entries()) {
    signal.throwIfAborted();
    progress(done, chunks.length);
    yield { bytes: new Uint8Array(await blob.arrayBuffer()) };
  }
}
