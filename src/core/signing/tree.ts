// The Merkle tree of RFC 6962 over the records' hashes. A leaf's hash is SHA-256 of 0x00 and the record's 32 bytes,
// and a node's is SHA-256 of 0x01 and its two children's. Nothing here knows where hashes are kept.
import { hex } from '@scure/base';
import type { Bytes } from '../call/sha256';

export type Hash = Bytes;

/** The complete subtree of 2^`level` leaves that is the `index`th of its size. */
export interface Subtree {
  level: number;
  index: number;
}

/** Gives a complete subtree's hash, or rejects. */
export type ReadSubtree = (subtree: Subtree) => Promise<Hash>;

/** The few hashes that stand for a tree's first `size` leaves: one for each of `subtreesOf(0, size)`. */
export interface Frontier {
  size: number;
  hashes: Hash[];
}

export const EMPTY_FRONTIER: Frontier = { size: 0, hashes: [] };

/** SHA-256, which has done with the bytes when it returns. WebCrypto is slow on so few, so a front end brings its own. */
export type HashBytes = (bytes: Bytes) => Hash | Promise<Hash>;

const webHash: HashBytes = async (bytes) => new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));

const LEAF = new Uint8Array(33);
const NODE = new Uint8Array(65).fill(1);

/** Throws unless `recordHash` is 64 hex digits. */
function leafHash(recordHash: string, hashBytes = webHash): Hash | Promise<Hash> {
  if (recordHash.length !== 64) throw new RangeError("A record's hash has 64 hex digits.");
  LEAF.set(hex.decode(recordHash), 1);
  return hashBytes(LEAF);
}

function nodeHash(left: Hash, right: Hash, hashBytes = webHash): Hash | Promise<Hash> {
  if (left.length !== 32 || right.length !== 32) throw new RangeError('A hash has 32 bytes.');
  NODE.set(left, 1);
  NODE.set(right, 33);
  return hashBytes(NODE);
}

export const sameHash = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);

/** The greatest level whose subtrees have at most `leaves` leaves. Sizes may pass 2^32, so no bits are shifted. */
function levelWithin(leaves: number): number {
  let level = 0;
  while (2 ** (level + 1) <= leaves) level++;
  return level;
}

/** The complete subtrees that make up the leaves from `from` up to `to`, left to right. `from` begins the first. */
export function subtreesOf(from: number, to: number): Subtree[] {
  const subtrees: Subtree[] = [];
  for (let at = from; at < to;) {
    const level = levelWithin(to - at);
    if (at % 2 ** level !== 0) throw new RangeError(`No subtree of ${2 ** level} leaves begins at leaf ${at}.`);
    subtrees.push({ level, index: at / 2 ** level });
    at += 2 ** level;
  }
  return subtrees;
}

/** The hash of a tree from those of its complete subtrees. Throws for a tree with no leaves, which is never signed. */
export async function rootOf(hashes: Hash[]): Promise<Hash> {
  const [left, ...rest] = hashes;
  if (!left) throw new RangeError('A tree with no leaves has no root.');
  return rest.length === 0 ? left : nodeHash(left, await rootOf(rest));
}

/** `Promise.all` would make a promise of each hash that is there already. */
async function all(taken: (Hash | Promise<Hash>)[]): Promise<Hash[]> {
  const hashes: Hash[] = [];
  for (const hash of taken) hashes.push(hash instanceof Promise ? await hash : hash);
  return hashes;
}

/** Adds records to a tree, a level at a time so that WebCrypto works in batches. `completed` is told each new subtree. */
export async function extendTree(
  { size, hashes }: Frontier,
  recordHashes: string[],
  completed?: (subtree: Subtree, hash: Hash) => void,
  hashBytes = webHash,
): Promise<Frontier> {
  const left = [...hashes];
  const right: Hash[] = [];
  let row = await all(recordHashes.map((hash) => leafHash(hash, hashBytes)));
  for (let level = 0; row.length > 0; level++) {
    const first = Math.floor(size / 2 ** level);
    if (completed) row.forEach((hash, at) => completed({ level, index: first + at }, hash));
    if (first % 2 === 1) row.unshift(...left.splice(-1));
    if (row.length % 2 === 1) right.unshift(...row.splice(-1));
    const pairs: (Hash | Promise<Hash>)[] = [];
    for (let at = 0; at < row.length; at += 2) pairs.push(nodeHash(row[at] as Hash, row[at + 1] as Hash, hashBytes));
    row = await all(pairs);
  }
  return { size: size + recordHashes.length, hashes: [...left, ...right] };
}

/** The frontier of a tree's first `size` leaves. */
export async function frontierAt(size: number, read: ReadSubtree): Promise<Frontier> {
  return { size, hashes: await Promise.all(subtreesOf(0, size).map(read)) };
}

/**
 * Reads subtrees from the hashes that stand for removed records, then from any that are `kept` to save time, and
 * otherwise works them out from the records. Every proof for a record that was not removed can be made from these.
 */
export function subtreeReader(
  removed: Frontier,
  recordHash: (leaf: number) => Promise<string>,
  kept?: (subtree: Subtree) => Hash | undefined,
): ReadSubtree {
  const standIns = subtreesOf(0, removed.size);
  return async function read({ level, index }): Promise<Hash> {
    const standIn = removed.hashes[standIns.findIndex((each) => each.level === level && each.index === index)];
    const known = standIn ?? kept?.({ level, index });
    if (known) return known;
    if ((index + 1) * 2 ** level <= removed.size) throw new RangeError('That part of the tree has been removed.');
    if (level === 0) return leafHash(await recordHash(index));
    const [left, right] = await Promise.all([
      read({ level: level - 1, index: 2 * index }),
      read({ level: level - 1, index: 2 * index + 1 }),
    ]);
    return nodeHash(left, right);
  };
}

/** The leaves beside the way from one leaf up to the root, nearest first. */
function siblingsOf(leaf: number, size: number): { from: number; to: number }[] {
  if (!Number.isSafeInteger(leaf) || leaf < 0 || leaf >= size)
    throw new RangeError(`${size} leaves have no leaf ${leaf}.`);
  const siblings = [];
  for (let from = 0, to = size; to - from > 1;) {
    const middle = from + 2 ** levelWithin(to - from - 1);
    siblings.unshift(leaf < middle ? { from: middle, to } : { from, to: middle });
    [from, to] = leaf < middle ? [from, middle] : [middle, to];
  }
  return siblings;
}

/** The hashes that lead from a leaf to the root of the tree of `size` leaves. */
export function proveLeaf(leaf: number, size: number, read: ReadSubtree): Promise<Hash[]> {
  return Promise.all(
    siblingsOf(leaf, size).map(async ({ from, to }) => rootOf(await Promise.all(subtreesOf(from, to).map(read)))),
  );
}

/** Whether the proof shows that the record is that leaf of that tree. */
export async function checkLeaf(
  recordHash: string,
  leaf: number,
  proof: Hash[],
  { size, root }: { size: number; root: Hash },
): Promise<boolean> {
  if (leaf < 0 || leaf >= size) return false;
  const siblings = siblingsOf(leaf, size);
  if (siblings.length !== proof.length) return false;
  let hash = await leafHash(recordHash);
  for (const [at, { from }] of siblings.entries()) {
    const sibling = proof[at] as Hash;
    hash = await (from > leaf ? nodeHash(hash, sibling) : nodeHash(sibling, hash));
  }
  return sameHash(hash, root);
}
