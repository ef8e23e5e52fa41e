// `journal/tree`: where the tree begins, and the few hashes that stand for the records that retention removed.
import { isObject } from '../call/json';
import type { Bytes } from '../call/sha256';
import { parseLine, recordsIn } from '../journal/lines';
import { fromBase64, toBase64 } from './text-forms';
import type { TreeHead } from './signed-checkpoint';
import { EMPTY_FRONTIER, extendTree, type Frontier, type Hash, type HashBytes, type Subtree, subtreesOf } from './tree';

export interface TreeStart {
  origin: string;
  /** The record that is leaf 0. */
  first: number;
  removed: Frontier;
  /** By a key's id, the first record that no earlier key had signed. Nothing vouches for this. */
  signers: Record<string, number>;
}

/** The first record that the tree still needs. */
export const firstKept = ({ first, removed }: TreeStart) => first + removed.size;

export function printTree({ origin, first, removed, signers }: TreeStart): string {
  return `${JSON.stringify({ origin, first, removed: removed.size, hashes: removed.hashes.map(toBase64), signers })}\n`;
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

/** Undefined if it is absent or damaged. */
export function readTree(text: string | undefined): TreeStart | undefined {
  const value = parseLine(text?.trim() ?? '');
  if (!isObject(value)) return undefined;
  const { origin, first, removed: size, hashes: spelt, signers: keys } = value;
  if (typeof origin !== 'string' || !isCount(first) || !isCount(size) || !Array.isArray(spelt)) return undefined;
  const hashes = spelt.map((hash) => (typeof hash === 'string' ? fromBase64(hash, 32) : undefined));
  if (hashes.length !== subtreesOf(0, size).length || !hashes.every((hash) => hash !== undefined)) return undefined;
  const signers = Object.entries(isObject(keys) ? keys : {}).filter((entry): entry is [string, number] =>
    isCount(entry[1]),
  );
  return { origin, first, removed: { size, hashes }, signers: Object.fromEntries(signers) };
}

/** Where a checkpoint's tree begins. Without a `journal/tree` of its own, that is with nothing removed. */
export function treeStartFor({ origin, first }: TreeHead, text: string | undefined): TreeStart {
  const read = readTree(text);
  return read?.origin === origin && read.first === first
    ? read
    : { origin, first, removed: EMPTY_FRONTIER, signers: {} };
}

/**
 * The frontier of the tree through record `last`, from the hashes that the records give. It reads no further than
 * that, and is undefined if one of them is not there in its turn. `completed` is told each new subtree.
 */
export async function frontierThrough(
  start: TreeStart,
  last: number,
  chunks: AsyncIterable<{ bytes: Bytes }>,
  { completed, hashBytes }: { completed?: (subtree: Subtree, hash: Hash) => void; hashBytes?: HashBytes } = {},
): Promise<Frontier | undefined> {
  let frontier = start.removed;
  const size = last - start.first + 1;
  if (frontier.size >= size) return frontier.size === size ? frontier : undefined;
  for await (const { bytes } of chunks) {
    const hashes: string[] = [];
    for (const { seq, hash } of recordsIn(bytes)) {
      if (seq < firstKept(start) || seq > last) continue;
      if (seq !== start.first + frontier.size + hashes.length || !/^[\da-f]{64}$/.test(hash)) return undefined;
      hashes.push(hash);
    }
    frontier = await extendTree(frontier, hashes, completed, hashBytes);
    if (frontier.size === size) return frontier;
  }
  return undefined;
}
