// The tree that goes on from a restored journal's signed files.
import type { Chain } from '../../core/journal/chain';
import { readSignature } from '../../journal/evidence/read-signature';
import { readCheckpoint } from '../../core/signing/signed-checkpoint';
import { entriesOf } from '../../journal/evidence/signed-files';
import { firstKept, readTree } from '../../core/signing/tree-file';
import { lastRecordIn } from '../folder/folder-end';
import type { Contents } from './opened';
import type { StoredTree } from './signing';

/** If these are not the records that were signed, the check must go on finding that, and no new signature may hide it. */
export async function treeAfterRestore({ chunks, signed = {} }: Contents, { start }: Chain): Promise<StoredTree> {
  const hashOf = async (seq: number) => {
    if (seq === start.seq - 1) return start.prev;
    const chunk = chunks.find(({ summary }) => summary.first <= seq && seq <= summary.last);
    return chunk && (await lastRecordIn(chunk.blob, seq))?.record.hash;
  };
  const read = readCheckpoint(signed.checkpoint ?? '');
  const checkpoint = 'problem' in read ? undefined : read;
  const head = (await readSignature(signed)).signature?.head;
  const unheld = head && head.seq >= start.seq && (await hashOf(head.seq)) !== head.hash ? head : undefined;
  const stored: StoredTree = { keys: entriesOf(signed.keys), checkpoint: signed.checkpoint, unheld };

  const from = readTree(signed.tree);
  const seq = from ? firstKept(from) - 1 : -1;
  const hash = seq >= start.seq - 1 ? await hashOf(seq) : undefined;
  if (!from || hash === undefined) return stored;
  const tree = { ...from, frontier: from.removed, head: { seq, hash }, nodes: new Map() };
  const unproved = checkpoint?.first === from.first && checkpoint.size >= from.removed.size && !unheld;
  return { ...stored, tree, unproved };
}
