// A receipt out of a journal's files, under the checkpoint that came with them. It reads every record once.
import type { Bytes } from '../../core/call/sha256';
import type { SignedFiles } from '../../core/journal/source';
import { checkedReceipt, lineOf, writeReceipt } from '../../core/signing/receipt';
import { readCheckpoint } from '../../core/signing/signed-checkpoint';
import { type Hash, type HashBytes, proveLeaf, type Subtree, subtreeReader, subtreesOf } from '../../core/signing/tree';
import { firstKept, frontierThrough, treeStartFor } from '../../core/signing/tree-file';

/** Throws, with a sentence for the user, if there can be none. */
export async function receiptFromFiles(
  signed: SignedFiles | undefined,
  chunks: AsyncIterable<{ bytes: Bytes }>,
  seq: number,
  hashBytes?: HashBytes,
): Promise<string> {
  if (signed?.checkpoint === undefined) {
    throw new Error('These files have no signed checkpoint. Get the receipt from the studio that keeps the journal.');
  }
  const checkpoint = readCheckpoint(signed.checkpoint);
  if ('problem' in checkpoint) throw new Error(`The file journal/checkpoint ${checkpoint.problem}`);
  const start = treeStartFor(checkpoint, signed.tree);
  if (seq > checkpoint.head.seq || seq < firstKept(start)) {
    throw new Error(`The signed checkpoint reaches #${firstKept(start)} to #${checkpoint.head.seq}, and not #${seq}.`);
  }

  let line: Bytes | undefined;
  async function* watched() {
    for await (const chunk of chunks) {
      line ??= lineOf(chunk.bytes, seq);
      yield chunk;
    }
  }
  // A proof takes only subtrees beside the leaf's way up, and those on the tree's right edge.
  const leaf = seq - start.first;
  const kept = new Map<string, Hash | undefined>();
  const completed = ({ level, index }: Subtree, hash: Hash) => {
    if (Math.floor(index / 2) === Math.floor(leaf / 2 ** (level + 1))) kept.set(`${level}/${index}`, hash);
  };
  const frontier = await frontierThrough(start, checkpoint.head.seq, watched(), { completed, hashBytes });
  if (!frontier || !line) {
    throw new Error(
      'Records that the receipt rests on are missing. Check the chain. If it is whole, journal/tree does not stand for the days that were removed: put it back from a copy.',
    );
  }
  subtreesOf(0, frontier.size).forEach(({ level, index }, at) => kept.set(`${level}/${index}`, frontier.hashes[at]));
  const read = subtreeReader(
    start.removed,
    () => Promise.reject(new RangeError('A subtree of the proof was not kept.')),
    ({ level, index }) => kept.get(`${level}/${index}`),
  );
  return checkedReceipt(writeReceipt(line, leaf, await proveLeaf(leaf, frontier.size, read), signed.checkpoint));
}
