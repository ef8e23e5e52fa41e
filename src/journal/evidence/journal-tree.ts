// The tree of a journal that goes on growing. It is derived from the lines, and never on a call's way.
import { checkChunk, type Digest, splitLines } from '../check/check-chunk';
import type { Bytes } from '../../core/call/sha256';
import type { Chain, Checkpoint } from '../../core/journal/chain';
import { recordsIn } from '../../core/journal/lines';
import type { Evidence } from '../../core/journal/verify';
import { checkedReceipt, writeReceipt } from './receipt';
import { lineOf } from './receipt-from-files';
import { originOf } from '../../core/signing/signed-checkpoint';
import {
  checkLeaf,
  EMPTY_FRONTIER,
  extendTree,
  type Frontier,
  frontierAt,
  type Hash,
  proveLeaf,
  rootOf,
  subtreeReader,
  subtreesOf,
} from '../../core/signing/tree';
import { firstKept, type TreeStart } from '../../core/signing/tree-file';

/** Subtrees of 512 leaves and more are kept, so a proof reads only the one or two chunks around its record. */
const KEPT_LEVEL = 9;

export interface JournalTree extends TreeStart {
  frontier: Frontier;
  /** The last leaf's record. */
  head: Checkpoint;
  /** By `level/index`. */
  nodes: Map<string, Hash>;
}

/** Lines that are read only when they are wanted, and the least and greatest number among them. */
export interface NumberedChunk {
  first: number;
  last: number;
  blob: () => Promise<Blob>;
}

export const bytesIn = async ({ blob }: NumberedChunk): Promise<Bytes> =>
  new Uint8Array(await (await blob()).arrayBuffer());

/** A tree that begins at the journal's start. Its first leaf names it. */
export function newTree({ seq, prev }: Chain['start'], signers: TreeStart['signers'] = {}): JournalTree {
  const head = { seq: seq - 1, hash: prev };
  return { origin: '', first: seq, removed: EMPTY_FRONTIER, signers, frontier: EMPTY_FRONTIER, head, nodes: new Map() };
}

/**
 * Adds the records of some lines that come after the head, through `last` at most, and stops at the first line that
 * the check has a finding about. `sound` is false if it stopped so.
 */
export async function growTree(
  tree: JournalTree,
  bytes: Bytes,
  { evidence, digest, last }: { evidence: Evidence; digest: Digest; last: number },
): Promise<{ tree: JournalTree; sound: boolean }> {
  let { head } = tree;
  const hashes: string[] = [];
  const take = async (lines: Bytes) => {
    const { checked } = await checkChunk(lines, evidence, digest);
    if (checked.kind !== 'linked') return checked.kind === 'empty';
    const { first, last: end } = checked;
    if (end.seq < tree.first && head.seq < tree.first) return true;
    if (first.seq !== head.seq + 1 || first.prev !== head.hash || end.seq > last) return false;
    for (const { hash } of recordsIn(lines)) hashes.push(hash);
    head = { seq: end.seq, hash: end.hash };
    return true;
  };
  let sound = await take(bytes);
  if (!sound) for (const line of splitLines(bytes)) if (!(sound = await take(line))) break;

  const frontier = await extendTree(tree.frontier, hashes, ({ level, index }, hash) => {
    if (level >= KEPT_LEVEL) tree.nodes.set(`${level}/${index}`, hash);
  });
  const origin = tree.frontier.size === 0 && hashes[0] !== undefined ? originOf(hashes[0]) : tree.origin;
  return { tree: { ...tree, origin, frontier, head }, sound };
}

function readerOf(tree: JournalTree, chunks: NumberedChunk[]) {
  const read = new Map<NumberedChunk, Promise<{ bytes: Bytes; hashes: Map<number, string> }>>();
  const around = (seq: number) => {
    const chunk = chunks.find(({ first, last }) => first <= seq && seq <= last);
    if (!chunk) throw new Error(`The journal no longer has #${seq}. Check the chain.`);
    const reading =
      read.get(chunk) ??
      bytesIn(chunk).then((bytes) => ({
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
  chunks: NumberedChunk[],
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
export async function rootAt(tree: JournalTree, chunks: NumberedChunk[], size: number): Promise<Hash> {
  return rootOf((await frontierAt(size, readerOf(tree, chunks).subtree)).hashes);
}

/** The tree once the records before `start` have gone. Rejects if it does not reach them, or they have changed. */
export async function pruneTree(tree: JournalTree, chunks: NumberedChunk[], start: number): Promise<JournalTree> {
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
