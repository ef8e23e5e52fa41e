// Receipts lead to a checkpoint's root, and the chain to its head. Only the tree shows that both are of the same records.
import type { Bytes } from '../../core/call/sha256';
import type { SignedFiles } from '../../core/journal/source';
import { type CheckResult, type Finding, numbersOf } from '../findings/result';
import { readCheckpoint } from '../../core/signing/signed-checkpoint';
import { type HashBytes, rootOf, sameHash } from '../../core/signing/tree';
import { frontierThrough, treeStartFor } from '../../core/signing/tree-file';

/** It reads every record again, so it is done only before the reader is told that their key confirms the journal. */
export const needsRoot = ({ verdict, signature }: CheckResult): boolean =>
  verdict === 'whole' && signature?.state === 'confirmed' && !signature.period;

/** Takes a result that `needsRoot`. */
export async function compareRoot(
  result: CheckResult,
  signed: SignedFiles | undefined,
  chunks: AsyncIterable<{ bytes: Bytes }>,
  hashBytes?: HashBytes,
): Promise<CheckResult> {
  const [{ signature }, checkpoint] = [result, readCheckpoint(signed?.checkpoint ?? '')];
  if (!signature || 'problem' in checkpoint) return result;
  const allHere = numbersOf(result).first <= checkpoint.first;
  const start = treeStartFor(checkpoint, allHere ? undefined : signed?.tree);
  const frontier = await frontierThrough(start, checkpoint.head.seq, chunks, { hashBytes });
  if (frontier && sameHash(await rootOf(frontier.hashes), checkpoint.root)) return result;
  // Nothing vouches for `journal/tree`, so a difference that may be its doing says nothing against the records.
  if (!allHere) return { ...result, signature: { ...signature, rootUnchecked: true } };
  const text =
    'The signed root is not that of these records. A receipt under this checkpoint could be for a call that the journal does not hold.';
  const findings: Finding[] = [{ kind: 'checkpoint', text, place: '' }];
  return { ...result, verdict: 'broken', total: 1, findings, signature: { ...signature, state: 'not-held' } };
}
