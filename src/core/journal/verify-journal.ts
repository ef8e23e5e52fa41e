// The only way to the words whole, broken and confirmed: the chain, then the checkpoints, the signature and its root.
import { type GrowTree, treeFrom, treeGrowth } from '../signing/journal-tree';
import type { VerifierKey } from '../signing/keys';
import { readSignature, type Signature } from '../signing/read-signature';
import { readCheckpoint } from '../signing/signed-checkpoint';
import { rootOf, sameHash } from '../signing/tree';
import { treeStartFor } from '../signing/tree-file';
import type { Checkpoint } from './chain';
import type { Companions, Origin } from './source';
import { type Checked, checkPolicies, type Evidence, join, unbroken, type Verdict, verdictOf } from './verify';

/** What the reader brought. Nothing that came with the journal's files is trusted. */
export interface Trust {
  checkpoint?: Checkpoint;
  /** The checkpoints that were given for this journal before. */
  remembered?: Checkpoint[];
  key?: VerifierKey;
}

/**
 * `too-old`: its record is from before the start. `past-period`: it is from after the period that the files hold.
 * `not-held`: that record is another, or is not there.
 */
export type Holding = 'held' | 'not-held' | 'too-old' | 'past-period';

/** What breaks a journal although its lines may form a chain. */
export type Objection =
  { kind: 'remembered' | 'signed-record'; seq: number } | { kind: 'signature' | 'period' | 'root'; text: string };

export interface Verification {
  verdict: Verdict;
  /** Whether all that was asked for holds: the chain, every policy, the checkpoint and the key's signature. */
  passed: boolean;
  /** Whether a key was given, and does not confirm every record and the root. */
  unconfirmed: boolean;
  /** Nothing is wrong from the start up to this record. It is 0 where a checkpoint or signature puts all in doubt. */
  soundThrough: number;
  checkpoint?: { seq: number; state: Holding };
  remembered?: { seq: number; hash: string; state: Holding }[];
  /** Absent if the journal is unsigned and no key was given. */
  signature?: Signature;
  objections: Objection[];
}

/** How a journal's lines are read. It may use any threads, and must give what `verify`'s steps give. */
export interface Reader<Journal, Explanation> {
  /** It gives each chunk to `each` in order, and waits for it. */
  check(
    journal: Journal,
    evidence: Evidence,
    each: (chunk: ChunkReading) => Promise<void>,
  ): Promise<Reading<Explanation>>;
  /** Adds hashes to a tree during `check`, if the reader has a faster way than WebCrypto on this thread. */
  growTree?: GrowTree;
}

export interface ChunkReading {
  checked: Checked;
  /** With `wantsHashes`, those of its records before its first break. */
  hashes: string[];
}

/** Takes the hashes of the next records that form a chain, up to #`last`. The verdict may still go against them. */
type TakeHashes = (hashes: string[], last: number) => Promise<void>;

export interface Reading<Explanation> {
  checked: Checked;
  /** Each record that is `watched` and matches its hash. */
  found: Checkpoint[];
  /** Says where and how the journal broke. It is given the verdict, and cannot change it. */
  explain(verification: Verification): Explanation;
}

/** How the studio names a filtered download. In its bytes, nothing tells a filter's gaps from deleted records. */
const FILTERED_NAME = /^okay-guard-matches-/i;

const WRONG_ROOT =
  'The signed root is not that of these records. A receipt under this checkpoint could be for a call that the journal does not hold.';

export async function verifyJournal<Journal extends Companions & { chunks: Origin[] }, Explanation>(
  snapshot: Journal,
  trust: Trust,
  reader: Reader<Journal, Explanation>,
  takeHashes?: TakeHashes,
): Promise<Verification & { explanation: Explanation }> {
  const { chain } = snapshot;
  const { checkpoint, remembered = [] } = trust;
  const read = await readSignature(snapshot.signed, trust.key);
  const signedHead = read.signature?.head;
  const periodEnd = (read.signature?.period ? signedHead : chain?.period && chain.head)?.seq ?? Infinity;
  const watched = [checkpoint ?? [], remembered, signedHead ?? []].flat().map(({ seq }) => seq);
  const withinPeriod = checkpoint && checkpoint.seq <= periodEnd ? checkpoint : undefined;
  // It doubles the work, so it is done only before the reader is told that their key confirms the records.
  const needsRoot = read.signature?.state === 'confirmed' && !read.signature.period;
  const evidence = {
    ...(await evidenceOf(snapshot, snapshot.chunks, withinPeriod)),
    watched,
    wantsHashes: Boolean(takeHashes) || needsRoot,
  };
  let root: ReturnType<typeof rootCheck> | undefined;
  const rootFrom = (first: number) => (root ??= rootCheck(snapshot, first, reader.growTree));
  let soFar: Checked = { kind: 'empty' };
  const reading = await reader.check(snapshot, evidence, async (chunk) => {
    soFar = join(soFar, chunk.checked, evidence);
    const linked = unbroken(soFar);
    if (!linked || linked.last !== unbroken(chunk.checked)?.last) return;
    if (needsRoot) await rootFrom(chain?.start.seq ?? linked.first.seq).take?.(chunk.hashes, linked.last.seq);
    await takeHashes?.(chunk.hashes, linked.last.seq);
  });

  const { checked, found } = reading;
  const linked = unbroken(checked);
  const first = chain?.start.seq ?? linked?.first.seq ?? 1;
  const last = linked && linked.first.seq <= first ? Math.max(first - 1, linked.last.seq) : first - 1;
  const holding = ({ seq, hash }: Checkpoint): Holding => {
    if (found.some((record) => record.seq === seq && record.hash === hash)) return 'held';
    if (chain?.start.seq === seq + 1) return chain.start.prev === hash ? 'held' : 'not-held';
    if (seq > periodEnd) return 'past-period';
    return seq < first && !found.some((record) => record.seq === seq) ? 'too-old' : 'not-held';
  };

  const ofChain = verdictOf(checked, evidence);
  const given = checkpoint && { seq: checkpoint.seq, state: holding(checkpoint) };
  const before = remembered
    .filter(({ hash }) => hash !== checkpoint?.hash)
    .map(({ seq, hash }) => ({ seq, hash, state: holding({ seq, hash }) }));
  const lost = Math.min(...before.filter(({ state }) => state === 'not-held').map(({ seq }) => seq));
  const objections: Objection[] = lost < Infinity ? [{ kind: 'remembered', seq: lost }] : [];
  if (read.problem !== undefined) objections.push({ kind: 'signature', text: read.problem });

  let { signature } = read;
  if (signature && signedHead) {
    const refuse = (objection: Objection) => {
      objections.push(objection);
      return { state: 'not-held' } as const;
    };
    const { period } = signature;
    const [held, from] = [holding(signedHead), period?.first ?? first];
    let weighed: Partial<Signature> = {};
    if (held === 'not-held') {
      weighed = refuse({ kind: 'signed-record', seq: signedHead.seq });
    } else if (period && ofChain !== 'broken' && (first !== from || last !== signedHead.seq || last < first)) {
      const text = `The period is #${from} to #${signedHead.seq}, and these files do not hold exactly those records.`;
      weighed = refuse({ kind: 'period', text });
    } else if (signedHead.seq < first && (held === 'too-old' || last >= first)) {
      weighed = { state: 'too-old' };
    } else if (needsRoot && ofChain === 'whole' && objections.length === 0) {
      const state = await rootFrom(first).compare();
      weighed = state === 'wrong' ? refuse({ kind: 'root', text: WRONG_ROOT }) : { rootUnchecked: state === 'unknown' };
    }
    signature = { ...signature, ...weighed };
  }

  const verdict = objections.length > 0 ? 'broken' : ofChain;
  const unconfirmed =
    trust.key !== undefined &&
    (signature?.state !== 'confirmed' || signature.rootUnchecked === true || (signedHead?.seq ?? 0) < last);
  const policiesChecked = evidence.policies !== undefined || last < first;
  const verification: Verification = {
    verdict,
    passed: verdict === 'whole' && policiesChecked && (given?.state ?? 'held') === 'held' && !unconfirmed,
    unconfirmed,
    soundThrough: objections.length > 0 || given?.state === 'not-held' ? 0 : last,
    checkpoint: given,
    remembered: before.length > 0 ? before : undefined,
    signature,
    objections,
  };
  return { ...verification, explanation: reading.explain(verification) };
}

/** What the lines are held against. `origins` are those of the journal's files or chunks. */
export async function evidenceOf(
  { chain, chainProblem, policies: copies, policiesNotUtf8 = [] }: Companions,
  origins: Origin[],
  checkpoint?: Checkpoint,
): Promise<Evidence> {
  const policies = copies && (await checkPolicies(copies));
  for (const hash of policiesNotUtf8) policies?.altered.add(hash);
  const filtered = !chain && origins.every(({ file }) => file !== undefined && FILTERED_NAME.test(file));
  return { chain, chainProblem, checkpoint, policies, policiesNotUtf8, filtered };
}

/** Receipts lead to a checkpoint's root, and the chain to its head. Only the tree shows that both are of the same records. */
function rootCheck({ signed = {} }: Companions, first: number, grow?: GrowTree) {
  const checkpoint = readCheckpoint(signed.checkpoint ?? '');
  if ('problem' in checkpoint) return { compare: () => Promise.resolve('unknown' as const) };
  const allHere = first <= checkpoint.first;
  const start = treeStartFor(checkpoint, allHere ? undefined : signed.tree);
  const { take, through } = treeGrowth(treeFrom(start, ''), grow, checkpoint.head.seq);
  const compare = async (): Promise<'right' | 'wrong' | 'unknown'> => {
    const { head, frontier } = through(Infinity);
    if (head.seq === checkpoint.head.seq && sameHash(await rootOf(frontier.hashes), checkpoint.root)) return 'right';
    // Nothing vouches for `journal/tree`, so a difference that may be its doing says nothing against the records.
    return allHere ? 'wrong' : 'unknown';
  };
  return { take, compare };
}
