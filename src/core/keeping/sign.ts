// Signs a snapshot, so that what is handed out ends at its signed record. The stored tree only saves work next time.
import { lastRecordIn } from '../journal/last-record';
import type { Chunk, SignedFiles } from '../journal/source';
import { verifyJournal } from '../journal/verify-journal';
import { type JournalTree, newTree, pruneTree, receiptFromTree, rootAt, treeGrowth } from '../signing/journal-tree';
import type { SigningKey } from '../signing/keys';
import { readCheckpoint, signCheckpoint, type TreeHead } from '../signing/signed-checkpoint';
import { rootOf, sameHash } from '../signing/tree';
import { printTree } from '../signing/tree-file';
import { digestVersions, printVersion } from '../signing/versions';
import type { JournalStore, OwnSnapshot, SnapshotReader, Stored, StoredTree } from './journal-store';
import { UNCHOSEN } from './restored-policy';

export const CANNOT_SIGN = 'This browser cannot sign: its WebCrypto has no Ed25519. Update it.';

export interface SignedSnapshot extends OwnSnapshot {
  signed: SignedFiles;
  /** Absent until there is a record. */
  tree?: JournalTree;
  /** What this studio's key vouches for in `signed.checkpoint`. Absent if it could sign nothing. */
  vouched?: TreeHead;
}

/** A tree that ends before the journal's start can never be continued. */
function treeOf({ notes, state: { chain } }: Stored): JournalTree {
  const tree = notes.tree?.tree;
  return tree && tree.head.seq >= chain.start.seq - 1 ? tree : newTree(chain.start, tree?.signers);
}

const lastToSign = ({ state, notes }: Stored) => Math.min(state.chain.head.seq, notes.damage?.soundThrough ?? Infinity);

/** How many records the tree has yet to take in. */
export const recordsBehind = (stored: Stored): number => lastToSign(stored) - treeOf(stored).head.seq;

/** The tree with the snapshot's records, up to the first finding. `inDoubt` if a finding is against those that it had. */
export async function caughtUp(
  snapshot: OwnSnapshot,
  reader: SnapshotReader,
): Promise<{ stored: StoredTree & { tree: JournalTree }; inDoubt: boolean }> {
  const stored = snapshot.notes.tree ?? { keys: [] };
  const { start, head } = snapshot.state.chain;
  let tree = treeOf(snapshot);
  // The records after the tree's head are verified as a journal that starts there.
  const chain = { v: 1, start: { seq: tree.head.seq + 1, prev: tree.head.hash }, head } as const;
  const rest = { ...snapshot, chain, chunks: await chunksAfter(snapshot.chunks, tree.head.seq) };
  const most = lastToSign(snapshot);
  const growth = treeGrowth(tree, reader.growTree, most);
  const { soundThrough } = await verifyJournal(rest, { remembered: snapshot.notes.checkpoints }, reader, growth.take);
  const last = Math.min(soundThrough, most);
  tree = growth.through(last);

  const theirs = stored.unproved ? readCheckpoint(stored.checkpoint ?? '') : undefined;
  const inDoubt = last < tree.head.seq;
  if (!theirs || 'problem' in theirs || tree.frontier.size < theirs.size)
    return { stored: { ...stored, tree }, inDoubt };
  if (sameHash(await rootAt(tree, snapshot.chunks, theirs.size), theirs.root)) {
    return { stored: { ...stored, tree, unproved: false }, inDoubt };
  }
  // With a wrong `journal/tree`, going on would sign a second history under the journal's name.
  const anew = { ...stored, unproved: false, tree: newTree(start, tree.signers) };
  return caughtUp({ ...snapshot, notes: { ...snapshot.notes, tree: anew } }, reader);
}

async function chunksAfter(chunks: Chunk[], seq: number): Promise<Chunk[]> {
  const from = chunks.findIndex(({ last = Infinity }) => last > seq);
  const [chunk, ...later] = from === -1 ? [] : chunks.slice(from);
  if (!chunk) return [];
  const known = (chunk.first ?? 0) <= seq ? await lastRecordIn(chunk.blob, seq) : undefined;
  return [{ blob: chunk.blob.slice(known?.end) }, ...later];
}

/** Stores a tree unless another was stored, or days were removed, since the snapshot that it was grown from. */
export function storeTree(store: JournalStore, { state, notes }: OwnSnapshot, tree: StoredTree): Promise<void> {
  const outline = (each?: StoredTree) => JSON.stringify([each?.tree?.head, each?.checkpoint, each?.unproved]);
  if (outline(tree) === outline(notes.tree) || tree.tree?.frontier.size === 0) return Promise.resolve();
  return store.commit(state.generation, (now) => {
    const same = now.state.chain.start.seq === state.chain.start.seq && outline(now.notes.tree) === outline(notes.tree);
    return same ? { notes: { tree } } : {};
  });
}

/**
 * The journal as it is now, with its signed files. The last checkpoint serves again while it says the same. A receipt
 * says nothing of the journal's start, so with `forReceipt` it also serves after retention.
 */
export async function signJournal(
  store: JournalStore,
  reader: SnapshotReader,
  { now, forReceipt = false }: { now: string; forReceipt?: boolean },
): Promise<SignedSnapshot> {
  const snapshot = await store.snapshot();
  const caught = await caughtUp(snapshot, reader);
  let { stored } = caught;
  const versions = snapshot.versions
    .filter(({ hash }) => hash !== UNCHOSEN.hash)
    .map(({ line, by, ...version }) => `${line ?? printVersion({ ...version, name: by })}\n`)
    .join('');
  const { origin, first, frontier, head, signers } = stored.tree;
  // A download is what relieves a full storage, so it needs no room: not for a key, and not for the tree.
  const key = frontier.size > 0 && !stored.unproved ? await store.signingKey().catch(() => undefined) : undefined;

  let vouched: TreeHead | undefined;
  if (key) {
    const [root, digest] = await Promise.all([rootOf(frontier.hashes), digestVersions(versions)]);
    const start = snapshot.state.chain.start.seq;
    const claim = { origin, first, size: frontier.size, root, head, time: now, versions: digest, start };
    const read = readCheckpoint(stored.checkpoint ?? '');
    const last = 'problem' in read ? undefined : read;
    const saysTheSame =
      last &&
      stored.keys.at(-1) === key.verifier.text &&
      sameHash(last.root, root) &&
      last.versions.hash === digest.hash &&
      (forReceipt || (last.start ?? first) >= start);
    if (saysTheSame) vouched = last;
    else if (!caught.inDoubt) {
      vouched = claim;
      stored = {
        tree: { ...stored.tree, signers: { [key.verifier.id]: (last?.head.seq ?? 0) + 1, ...signers } },
        checkpoint: await signCheckpoint(claim, key),
        keys: [...stored.keys.filter((text) => text !== key.verifier.text), key.verifier.text],
      };
    }
  }
  await storeTree(store, snapshot, stored).catch(() => undefined);
  const tree = frontier.size > 0 ? stored.tree : undefined;
  const keys = stored.keys.map((text) => `${text}\n`).join('');
  const signed = { checkpoint: stored.checkpoint, versions, keys, tree: tree && printTree(tree) };
  return { ...snapshot, signed, tree, vouched };
}

/** With `periodStart`, the signature also says that a period runs from that record to this one. */
export async function ownReceipt(
  { tree, vouched, signed, chunks }: SignedSnapshot,
  key: SigningKey | undefined,
  seq: number,
  periodStart?: number,
): Promise<string> {
  if (!key) throw new Error(CANNOT_SIGN);
  if (!tree || !vouched || signed.checkpoint === undefined || seq > tree.head.seq) {
    throw new Error(
      `The journal has a finding, and is not signed past it, so #${seq} gets no receipt. Check the chain.`,
    );
  }
  const period = periodStart === undefined ? undefined : { first: periodStart, last: seq };
  return receiptFromTree(
    tree,
    chunks,
    seq,
    period ? await signCheckpoint({ ...vouched, period }, key) : signed.checkpoint,
  );
}

/** The tree once the records before `start` have gone. Damaged ones cannot be stood for, and it is lost with them. */
export function prunedTree(tree: JournalTree, chunks: Chunk[], start: number): Promise<JournalTree | undefined> {
  return pruneTree(tree, chunks, start).catch((error: unknown) => {
    if (error instanceof DOMException) throw error;
    return undefined;
  });
}
