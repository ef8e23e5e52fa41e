// This studio's signing key, and the tree over its journal. Both are settings, and only this file changes the tree,
// but for the transactions of retention and of a restore.
import { webDigest } from '../../journal/check/web-digest';
import type { Chain, Checkpoint } from '../../core/journal/chain';
import type { SignedFiles } from '../../core/journal/source';
import { checkPolicies } from '../../core/journal/verify';
import {
  growTree,
  type JournalTree,
  newTree,
  pruneTree,
  receiptFromTree,
  rootAt,
} from '../../journal/evidence/journal-tree';
import { lacksEd25519, newSigningKey, type SigningKey } from '../../core/signing/keys';
import { readCheckpoint, signCheckpoint, type TreeHead } from '../../core/signing/signed-checkpoint';
import { rootOf, sameHash } from '../../core/signing/tree';
import { firstKept, printTree } from '../../core/signing/tree-file';
import { digestVersions, printVersion } from '../../journal/evidence/versions';
import type { CheckResult } from '../../journal/findings/result';
import { lastRecordIn } from '../folder/folder-end';
import { database } from './database';
import { withTreeLock } from './locks';
import { policyVersions } from './policies';
import { readSetting, updateSetting, writeSetting } from './settings';
import { readStoredChunks } from './stored-chunks';
import { withBytes } from './with-bytes';

export const TREE = 'tree';
/** The last check of this studio's journal, if it was broken. */
export const DAMAGE = 'check-damage';
/** The checkpoints that the user gave for this studio's journal. */
export const GIVEN_CHECKPOINTS = 'given-checkpoints';
const KEY = 'signing-key';

/** A long catching-up is stored after this many chunks, so that a closed tab loses little of it. */
const CHUNKS_A_SAVE = 50;

export interface StoredTree {
  /** Absent until there is a record. */
  tree?: JournalTree;
  /** The newest signed checkpoint, which may have come with a restored journal. */
  checkpoint?: string;
  /** Every key that has signed this journal, oldest first. */
  keys: string[];
  /** The tree came with a restored journal, and has yet to be compared with that journal's checkpoint. */
  unproved?: boolean;
  /** The record that a restored journal was signed through, if it does not hold that. */
  unheld?: Checkpoint;
}

const readStoredTree = async () => (await readSetting<StoredTree>(TREE)) ?? { keys: [] };

/** It is made when first wanted. Undefined in a browser whose WebCrypto has no Ed25519. */
export async function signingKey(): Promise<SigningKey | undefined> {
  const stored = await readSetting<SigningKey>(KEY);
  if (stored) return stored;
  try {
    const made = await newSigningKey();
    await updateSetting<SigningKey>(KEY, (first) => first ?? made);
  } catch (error) {
    if (lacksEd25519(error)) return undefined;
    throw error;
  }
  return readSetting<SigningKey>(KEY);
}

export const CANNOT_SIGN = 'This browser cannot sign: its WebCrypto has no Ed25519. Update it.';

/** How many records are not in the tree yet. */
export async function recordsBehind(): Promise<number> {
  const [{ tree }, { chain }] = await Promise.all([readStoredTree(), readStoredChunks()]);
  return Math.min(chain.head.seq, await lastToSign(chain.start.seq)) - (tree?.head.seq ?? chain.start.seq - 1);
}

/** The record before the last check's first finding. A checkpoint that was not held casts doubt on all of them. */
async function lastToSign(start: number): Promise<number> {
  const [{ unheld }, given = []] = await Promise.all([readStoredTree(), readSetting<Checkpoint[]>(GIVEN_CHECKPOINTS)]);
  if (unheld && unheld.seq >= start && given.some(({ hash }) => hash === unheld.hash)) return 0;
  const findings = (await readSetting<{ result: CheckResult }>(DAMAGE))?.result.findings ?? [];
  const standing = findings.filter(({ seq, last = seq }) => last === undefined || last >= start);
  return Math.min(...standing.map(({ kind, seq = 1 }) => (kind === 'checkpoint' ? 0 : seq - 1)));
}

/** Adds the new records to the tree, up to the first finding. The caller holds the tree's lock. */
export async function catchUp(progress?: (done: number, total: number) => void): Promise<StoredTree> {
  const stored = await readStoredTree();
  const { chain, spans: chunks } = await readStoredChunks();
  const usable = stored.tree && stored.tree.head.seq >= chain.start.seq - 1 ? stored.tree : undefined;
  let tree = usable ?? newTree(chain.start, stored.tree?.signers);
  const before = tree.head.seq;
  const last = Math.min(chain.head.seq, await lastToSign(chain.start.seq));
  if (before < last) {
    const options = { evidence: { chain, policies: await filedPolicies() }, digest: webDigest, last };
    const from = chunks.findIndex((chunk) => chunk.last > before);
    const fresh = from === -1 ? [] : chunks.slice(from);
    for (const [done, chunk] of fresh.entries()) {
      const blob = await chunk.blob();
      const known = chunk.first <= tree.head.seq && done === 0 ? await lastRecordIn(blob, tree.head.seq) : undefined;
      const grown = await withBytes(blob.slice(known?.end), (bytes) => growTree(tree, bytes, options));
      ({ tree } = grown);
      if (!grown.sound) break;
      if ((done + 1) % CHUNKS_A_SAVE === 0) await writeSetting(TREE, { ...stored, tree });
      progress?.(done + 1, fresh.length);
    }
  }

  const theirs = stored.unproved ? readCheckpoint(stored.checkpoint ?? '') : undefined;
  if (theirs && !('problem' in theirs) && tree.frontier.size >= theirs.size) {
    const proved = sameHash(await rootAt(tree, chunks, theirs.size), theirs.root);
    // With a wrong `journal/tree`, going on would sign a second history under the journal's name.
    await writeSetting(TREE, { ...stored, unproved: false, tree: proved ? tree : newTree(chain.start, tree.signers) });
    return catchUp(progress);
  }
  if (tree.head.seq !== before) await writeSetting(TREE, { ...stored, tree });
  return { ...stored, tree };
}

async function filedPolicies() {
  const store = (await database()).transaction('policies').store;
  const [hashes, texts] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return checkPolicies(new Map(hashes.map((hash, at) => [hash, texts[at] ?? ''])));
}

interface Signing extends StoredTree {
  versions: string;
  /** What this studio's key has just vouched for. Absent if it could sign nothing. */
  signed?: { key: SigningKey; head: TreeHead };
}

/** The caller holds the tree's lock. Nothing is signed again while the records and the versions are the same. */
async function sign(): Promise<Signing> {
  const stored = await catchUp();
  const lines = (await policyVersions()).map(
    ({ line, by, ...version }) => line ?? printVersion({ ...version, name: by }),
  );
  const versions = lines.map((line) => `${line}\n`).join('');
  const { tree } = stored;
  const key = tree?.frontier.size && !stored.unproved ? await signingKey() : undefined;
  if (!tree || !key) return { ...stored, versions };

  const { origin, first, frontier } = tree;
  const head: TreeHead = {
    origin,
    first,
    size: frontier.size,
    root: await rootOf(frontier.hashes),
    head: tree.head,
    time: new Date().toISOString(),
    versions: await digestVersions(versions),
  };
  const read = readCheckpoint(stored.checkpoint ?? '');
  const last = 'problem' in read ? undefined : read;
  const current = last && stored.keys.at(-1) === key.verifier.text && sameHash(last.root, head.root);
  if (current && last.versions.hash === head.versions.hash) return { ...stored, versions, signed: { key, head } };
  if (tree.head.seq > (await lastToSign(firstKept(tree)))) return { ...stored, versions };

  const next: StoredTree = {
    tree: { ...tree, signers: { [key.verifier.id]: (last?.head.seq ?? 0) + 1, ...tree.signers } },
    checkpoint: await signCheckpoint(head, key),
    keys: [...stored.keys.filter((text) => text !== key.verifier.text), key.verifier.text],
  };
  await writeSetting(TREE, next);
  return { ...next, versions, signed: { key, head } };
}

/** Signs the journal as it is now. `treeFrom` gives `journal/tree` for a copy that starts at a later record. */
export function signJournal(): Promise<{
  files: SignedFiles;
  treeFrom: (start: number) => Promise<string | undefined>;
}> {
  return withTreeLock(async () => {
    const { tree, checkpoint, keys, versions } = await sign();
    const planted = tree?.frontier.size ? tree : undefined;
    const treeFrom = async (start: number) => {
      const pruned = planted && (await prunedOrLost(planted, start));
      return pruned && printTree(pruned);
    };
    const files = {
      checkpoint,
      versions,
      keys: keys.map((key) => `${key}\n`).join(''),
      tree: planted && printTree(planted),
    };
    return { files, treeFrom };
  });
}

/** With `periodStart`, the signature also says that a period runs from that record to this one. */
export function ownReceipt(seq: number, periodStart?: number): Promise<string> {
  return withTreeLock(async () => {
    const { tree, checkpoint, signed } = await sign();
    if (!tree || !signed || checkpoint === undefined || seq > tree.head.seq) {
      if (!(await signingKey())) throw new Error(CANNOT_SIGN);
      throw new Error(
        `The journal has a finding, and is not signed past it, so #${seq} gets no receipt. Check the chain.`,
      );
    }
    const period = periodStart === undefined ? undefined : { first: periodStart, last: seq };
    const note = period ? await signCheckpoint({ ...signed.head, period }, signed.key) : checkpoint;
    return receiptFromTree(tree, (await readStoredChunks()).spans, seq, note);
  });
}

/** Damaged records cannot be stood for. The tree is then lost with them, and a new one begins at the start. */
async function prunedOrLost(tree: JournalTree, start: number): Promise<JournalTree | undefined> {
  const { spans } = await readStoredChunks();
  return pruneTree(tree, spans, start).catch((error: unknown) => {
    if (error instanceof DOMException) throw error;
    return undefined;
  });
}

/** What to store under `TREE` as the records before `start` go. The caller holds the tree's lock, and has caught up. */
export async function treeAfterRemoval(start: Chain['start']): Promise<StoredTree> {
  const stored = await readStoredTree();
  const tree = stored.tree && (await prunedOrLost(stored.tree, start.seq));
  return tree ? { ...stored, tree } : { ...stored, tree: newTree(start, stored.tree?.signers), unproved: false };
}
