// The tree of a journal that goes on growing. It is derived from the lines, and never on a call's way.
import type { Bytes } from '../call/sha256';
import type { Chain, Checkpoint } from '../journal/chain';
import { recordsIn } from '../journal/lines';
import { bytesIn, type Chunk, chunkAround } from '../journal/source';
import { checkedReceipt, lineOf, writeReceipt } from './receipt';
import { originOf } from './signed-checkpoint';
import {
  checkLeaf,
  EMPTY_FRONTIER,
  extendTree,
  type Frontier,
  frontierAt,
  type Hash,
  type HashBytes,
  proveLeaf,
  rootOf,
  type Subtree,
  subtreeReader,
  subtreesOf,
} from './tree';
import { firstKept, type TreeStart } from './tree-file';

/** Subtrees of 512 leaves and more are kept, so a proof reads only the one or two chunks around its record. */
const KEPT_LEVEL = 9;

export interface JournalTree extends TreeStart {
  frontier: Frontier;
  /** The last leaf's record. */
  head: Checkpoint;
  /** By `level/index`. */
  nodes: Map<string, Hash>;
}

/** The tree of the removed records alone. `hash` is that of the last of them. */
export function treeFrom(start: TreeStart, hash: string): JournalTree {
  return { ...start, frontier: start.removed, head: { seq: firstKept(start) - 1, hash }, nodes: new Map() };
}

/** A tree that begins at the journal's start. Its first leaf names it. */
export function newTree({ seq, prev }: Chain['start'], signers: TreeStart['signers'] = {}): JournalTree {
  return treeFrom({ origin: '', first: seq, removed: EMPTY_FRONTIER, signers }, prev);
}

export type GrowTree = (tree: JournalTree, hashes: string[]) => Promise<JournalTree>;

/** Grows a tree, up to record `most`, from the hashes that `verifyJournal` hands to `take`. */
export function treeGrowth(tree: JournalTree, grow: GrowTree = growTree, most = Infinity) {
  const nodes = new Map(tree.nodes);
  let grown = tree;
  return {
    take: async (hashes: string[], last: number) => {
      const first = last - hashes.length + 1;
      const [from, to] = [grown.head.seq + 1 - first, most + 1 - first];
      if (from < 0 || to <= from) return;
      // The nodes stay here, since `grow` may be on another thread.
      grown = await grow({ ...grown, nodes: new Map() }, hashes.slice(from, to));
      for (const [name, hash] of grown.nodes) nodes.set(name, hash);
    },
    /** The grown tree if all its records are among those found sound, and otherwise the tree as it was. */
    through: (sound: number) => (grown.head.seq <= sound ? { ...grown, nodes } : tree),
  };
}

/** The tree with the hashes of the records that follow its head. */
export async function growTree(tree: JournalTree, hashes: string[], hashBytes?: HashBytes): Promise<JournalTree> {
  const [first, last] = [hashes[0], hashes.at(-1)];
  if (first === undefined || last === undefined) return tree;
  const nodes = new Map(tree.nodes);
  const keep = ({ level, index }: Subtree, hash: Hash) => level >= KEPT_LEVEL && nodes.set(`${level}/${index}`, hash);
  return {
    ...tree,
    origin: tree.frontier.size === 0 ? originOf(first) : tree.origin,
    frontier: await extendTree(tree.frontier, hashes, keep, hashBytes),
    head: { seq: tree.head.seq + hashes.length, hash: last },
    nodes,
  };
}

function readerOf(tree: JournalTree, chunks: Chunk[]) {
  const read = new Map<Chunk, Promise<{ bytes: Bytes; hashes: Map<number, string> }>>();
  const around = (seq: number) => {
    const chunk = chunkAround(chunks, seq);
    if (!chunk) throw new Error(`The journal no longer has #${seq}. Check the chain.`);
    const reading =
      read.get(chunk) ??
      bytesIn(chunk.blob).then((bytes) => ({
        bytes,
        hashes: new Map(Array.from(recordsIn(bytes), ({ seq, hash }) => [seq, hash])),
      }));
    read.set(chunk, reading);
    return reading;
  };
  const recordHash = async (leaf: number) => {
    const seq = tree.first + leaf;
    const hash = (await around(seq)).hashes.get(seq) ?? '';
    if (!/^[\da-f]{64}$/.test(hash)) throw new Error(`#${seq} is missing or damaged. Check the chain.`);
    return hash;
  };
  const edge = subtreesOf(0, tree.frontier.size).map(({ level, index }) => `${level}/${index}`);
  const subtree = subtreeReader(tree.removed, recordHash, ({ level, index }) => {
    const name = `${level}/${index}`;
    return tree.nodes.get(name) ?? tree.frontier.hashes[edge.indexOf(name)];
  });
  return { around, recordHash, subtree };
}

/** `checkpoint` is the tree's, signed. Throws, with a sentence for the user, if there can be none. */
export async function receiptFromTree(
  tree: JournalTree,
  chunks: Chunk[],
  seq: number,
  checkpoint: string,
): Promise<string> {
  const { around, subtree } = readerOf(tree, chunks);
  const line = lineOf((await around(seq)).bytes, seq);
  if (!line || seq < firstKept(tree)) throw new Error(`The journal no longer has #${seq}. Check the chain.`);
  const leaf = seq - tree.first;
  return checkedReceipt(writeReceipt(line, leaf, await proveLeaf(leaf, tree.frontier.size, subtree), checkpoint));
}

/** The root that the tree had when it had `size` leaves. */
export async function rootAt(tree: JournalTree, chunks: Chunk[], size: number): Promise<Hash> {
  return rootOf((await frontierAt(size, readerOf(tree, chunks).subtree)).hashes);
}

/** The tree once the records before `start` have gone. Rejects if it does not reach them, or they have changed. */
export async function pruneTree(tree: JournalTree, chunks: Chunk[], start: number): Promise<JournalTree> {
  const [size, whole] = [start - tree.first, tree.frontier.size];
  if (size <= tree.removed.size) return tree;
  if (size === whole) return { ...tree, removed: tree.frontier, nodes: new Map() };
  const { recordHash, subtree } = readerOf(tree, chunks);
  // The hashes that stand for the removed leaves are part of the next leaf's proof, so the root vouches for them.
  const proof = await proveLeaf(size, whole, subtree);
  if (
    !(await checkLeaf(await recordHash(size), size, proof, { size: whole, root: await rootOf(tree.frontier.hashes) }))
  ) {
    throw new Error('The records are no longer those that were signed.');
  }
  const endOf = (name: string) => {
    const [level = 0, index = 0] = name.split('/').map(Number);
    return (index + 1) * 2 ** level;
  };
  const nodes = new Map([...tree.nodes].filter(([name]) => endOf(name) > size));
  return { ...tree, removed: await frontierAt(size, subtree), nodes };
}
