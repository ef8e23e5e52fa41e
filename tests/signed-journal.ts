// A journal's tree, checkpoint and files, made in memory as the studio makes them.
import { growTree, newTree, pruneTree, receiptFromTree } from '../src/core/signing/journal-tree';
import { newSigningKey } from '../src/core/signing/keys';
import { signCheckpoint } from '../src/core/signing/signed-checkpoint';
import { rootOf } from '../src/core/signing/tree';
import { printTree } from '../src/core/signing/tree-file';
import { digestVersions, printVersion } from '../src/core/signing/versions';
import { chainOf, hashOf, POLICY, textOf } from './small-journal';

export const digest = async (bodies) => bodies.map(hashOf);
export const VERSIONS = `${printVersion({ hash: hashOf(POLICY), time: '2026-03-01T09:00:00.000Z', name: 'Ana', seq: 0 })}\n`;

/** Lines in chunks of 300. `reads` gains the first number of each chunk that is read. */
export function chunksOf(lines, reads = []) {
  const chunks = [];
  for (let at = 0; at < lines.length; at += 300) {
    const some = lines.slice(at, at + 300);
    const [first, last] = [some[0], some.at(-1)].map((line) => JSON.parse(line).seq);
    chunks.push({
      first,
      last,
      blob: { arrayBuffer: () => (reads.push(first), new Blob([textOf(some)]).arrayBuffer()) },
    });
  }
  return chunks;
}

/** `lines` have no LF. With `removed`, retention has taken that many. */
export async function signedJournal(lines, { removed = 0, key, period, start } = {}) {
  key ??= await newSigningKey();
  const grown = await growTree(
    newTree(chainOf(lines).start),
    lines.map((line) => JSON.parse(line).hash),
  );
  const tree = await pruneTree(grown, chunksOf(lines), grown.first + removed);
  const { origin, first, frontier, head } = tree;
  const root = await rootOf(frontier.hashes);
  const [time, versions] = ['2026-03-02T10:00:00.000Z', await digestVersions(VERSIONS)];
  const checkpoint = await signCheckpoint(
    { origin, first, size: frontier.size, root, head, time, versions, period, start },
    key,
  );
  const kept = lines.slice(removed);
  return {
    key,
    kept,
    tree,
    signed: { checkpoint, keys: `${key.verifier.text}\n`, versions: VERSIONS, tree: printTree(tree) },
    receipt: (seq, reads) => receiptFromTree(tree, chunksOf(kept, reads), seq, checkpoint),
  };
}
