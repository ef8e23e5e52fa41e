import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkLeaf, EMPTY_FRONTIER, extendTree, frontierAt, proveLeaf, rootOf, subtreeReader } from './tree';

const sha = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const hashes = (count) => Array.from({ length: count }, (_, at) => sha(Buffer.from(String(at))).toString('hex'));

/** RFC 6962's definition, as it is written there. */
function plainRoot(leaves) {
  if (leaves.length === 1) return sha(Buffer.of(0), Buffer.from(leaves[0], 'hex'));
  const half = 2 ** Math.floor(Math.log2(leaves.length - 1));
  return sha(Buffer.of(1), plainRoot(leaves.slice(0, half)), plainRoot(leaves.slice(half)));
}

test('however records are added and removed, each one left is proved to the same root', async () => {
  const batches = fc.array(fc.nat(20), { minLength: 1, maxLength: 5 }).filter((sizes) => sizes.some(Boolean));
  await fc.assert(
    fc.asyncProperty(batches, fc.nat(), fc.nat(), async (sizes, cut, pick) => {
      const leaves = hashes(sizes.reduce((a, b) => a + b));
      const kept = new Map();
      let tree = EMPTY_FRONTIER;
      for (const size of sizes) {
        tree = await extendTree(tree, leaves.slice(tree.size, tree.size + size), ({ level, index }, hash) => {
          if (level >= 2) kept.set(`${level}/${index}`, hash);
        });
      }
      const head = { size: tree.size, root: await rootOf(tree.hashes) };
      expect(Buffer.from(head.root)).toEqual(plainRoot(leaves));

      const gone = cut % leaves.length;
      const removed = await frontierAt(
        gone,
        subtreeReader(EMPTY_FRONTIER, async (leaf) => leaves[leaf]),
      );
      const left = async (leaf) => (leaf < gone ? expect.unreachable() : leaves[leaf]);
      const leaf = gone + (pick % (leaves.length - gone));
      const proof = await proveLeaf(leaf, head.size, subtreeReader(removed, left));
      expect(await checkLeaf(leaves[leaf], leaf, proof, head)).toBe(true);
      const quick = subtreeReader(removed, left, ({ level, index }) => kept.get(`${level}/${index}`));
      expect(await proveLeaf(leaf, head.size, quick)).toEqual(proof);
      expect(await extendTree(removed, leaves.slice(gone))).toEqual(tree);

      for (const other of [leaf - 1, leaf + 1]) expect(await checkLeaf(leaves[leaf], other, proof, head)).toBe(false);
      expect(await checkLeaf(leaves[leaf], leaf, [...proof, head.root], head)).toBe(false);
      expect(await checkLeaf('0'.repeat(64), leaf, proof, head)).toBe(false);
    }),
    { seed: 6962, numRuns: 60 },
  );
});
