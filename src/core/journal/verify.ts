// What it means for lines to form a whole chain. `verify` is the definition, and src/journal/check takes the same steps
// faster, on several threads. `verifyJournal` adds checkpoints and signatures to it. No call is decided again here, so only a
// checkpoint shows a record that was rewritten, with all after it, to name a rule that needs no proof.
import { hasRoundedNumber } from '../call/intake';
import { type Bytes, sha256 } from '../call/sha256';
import { checkProofsByText } from '../certificate/by-text';
import type { ProofCheck } from '../certificate/check-proofs';
import { decodeExactly } from '../text/decode';
import { canonical } from './canonical';
import { type Chain, type Checkpoint, EMPTY_CHAIN } from './chain';
import { countMarks, LINE_LIMIT, parseRecord } from './lines';
import { FORMAT, type JournalRecord } from './record';

/** What the lines are checked against. */
export interface Evidence {
  /** Absent when the lines came without a `chain.json`. */
  chain?: Chain;
  /** Why the `chain.json` that came with them cannot be read. */
  chainProblem?: string;
  checkpoint?: Checkpoint;
  /** The numbers of the records whose hashes are wanted, to hold against checkpoints. */
  watched?: number[];
  /** Whether every record's hash is wanted, for the tree. */
  wantsHashes?: boolean;
  /** Absent when they came without a `policies/` folder. */
  policies?: Policies;
  /** Those among the altered that are not UTF-8. */
  policiesNotUtf8?: string[];
  /** They have no chain and are named as a filtered download, so they may have gaps, and are at best an extract. */
  filtered?: boolean;
}

/** The texts that match the hash they are filed under, and the hashes of those that do not. */
export interface Policies {
  sound: Map<string, string>;
  altered: Set<string>;
}

/** An extract has nothing wrong in it, but nothing accounts for the records that it leaves out. */
export type Verdict = 'whole' | 'extract' | 'broken';

export type Link = Pick<JournalRecord, 'seq' | 'prev' | 'hash'>;

export interface Linked {
  kind: 'linked';
  first: Link;
  last: Link;
  holdsCheckpoint: boolean;
}

/** All that the verdict needs to know of some consecutive lines. `before` is those that come before the first break. */
export type Checked = { kind: 'empty' } | Linked | { kind: 'broken'; before?: Linked };

/** `lines` are all the journal's lines in order, each without its LF. */
export async function verify(lines: AsyncIterable<Bytes> | Iterable<Bytes>, evidence: Evidence): Promise<Verdict> {
  let checked: Checked = { kind: 'empty' };
  for await (const line of lines) {
    const read = readLine(line);
    if (read.kind === 'blank') continue;
    if (read.kind === 'invalid' || (await sha256(read.body)) !== read.record.hash) return 'broken';
    checked = join(checked, checkRecord(read.record, evidence).checked, evidence);
  }
  return verdictOf(checked, evidence);
}

/** A record's `body` is what its hash must be the SHA-256 of. */
export type LineReading =
  { kind: 'blank' } | { kind: 'invalid' } | { kind: 'record'; record: JournalRecord; body: string };

/** A line is one record in UTF-8 JSON. Spaces, a byte-order mark, escapes and the order of members are free. */
export function readLine(line: Bytes): LineReading {
  const text = line.length > LINE_LIMIT ? undefined : decodeExactly(line)?.trim();
  if (text === '') return { kind: 'blank' };
  const record = text === undefined ? undefined : parseRecord(text);
  if (text === undefined || !record || !isOfThisFormat(record)) return { kind: 'invalid' };
  const body = bodyOf(record);
  // Parsing keeps one member of each name, so a text that repeats a key has more of them than its body and `hash`.
  if (body === undefined || countMarks(text, ':') !== countMarks(body, ':') + 1) return { kind: 'invalid' };
  // The hash covers a number's double, so it would not show digits that parsing drops.
  return hasRoundedNumber(text) ? { kind: 'invalid' } : { kind: 'record', record, body };
}

export function isOfThisFormat({ v, seq }: { v: unknown; seq: number }): boolean {
  return v === FORMAT && seq >= 1;
}

/** Undefined for what has no canonical form, such as 1e999, and so was never sealed. */
export function bodyOf(record: object): string | undefined {
  try {
    return canonical({ ...record, hash: undefined });
  } catch {
    return undefined;
  }
}

/** Checks one record, but for its hash: it agrees with each anchor that names it, and with its policy. */
export function checkRecord(record: JournalRecord, evidence: Evidence): { checked: Checked; proofs?: ProofCheck } {
  const { chain, checkpoint, policies } = evidence;
  const { start } = chain ?? EMPTY_CHAIN;
  const { seq, prev, hash } = record;
  const anchored =
    (seq !== start.seq || prev === start.prev) &&
    (seq !== chain?.head.seq || hash === chain.head.hash) &&
    (seq !== checkpoint?.seq || hash === checkpoint.hash);

  // Retention may already have taken the policies of records before the start.
  const needsPolicy = policies !== undefined && seq >= start.seq;
  const policy = needsPolicy ? policies.sound.get(record.policy.hash) : undefined;
  const proofs = policy === undefined ? undefined : checkProofsByText(record, policy);
  const followsPolicy = !needsPolicy || proofs?.wrong.length === 0;

  if (!anchored || !followsPolicy) return { checked: { kind: 'broken' }, proofs };
  const link = { seq, prev, hash };
  return { checked: { kind: 'linked', first: link, last: link, holdsCheckpoint: seq === checkpoint?.seq }, proofs };
}

/** Some lines, and those that come next. How the lines were grouped makes no difference, so threads can share them. */
export function join(earlier: Checked, later: Checked, evidence: Evidence): Checked {
  if (earlier.kind === 'broken' || later.kind === 'empty') return earlier;
  if (earlier.kind === 'empty') return later;
  const next = unbroken(later);
  if (!next || !mayFollow(earlier.last, next.first, evidence)) return { kind: 'broken', before: earlier };
  const holdsCheckpoint = earlier.holdsCheckpoint || next.holdsCheckpoint;
  const both: Linked = { kind: 'linked', first: earlier.first, last: next.last, holdsCheckpoint };
  return later.kind === 'linked' ? both : { kind: 'broken', before: both };
}

/** The lines that come before the first break. */
export const unbroken = (checked: Checked): Linked | undefined =>
  checked.kind === 'broken' ? checked.before : checked.kind === 'linked' ? checked : undefined;

/** Each record names the one before it. A removal that was cut short may leave gaps before the start. */
function mayFollow(before: Link, record: Link, { chain, filtered }: Evidence): boolean {
  if (record.seq === before.seq + 1) return record.prev === before.hash;
  return record.seq > before.seq && (chain ? record.seq <= chain.start.seq : filtered === true);
}

/** The verdict, once every line has been joined. Records after the head are no fault: a write was under way. */
export function verdictOf(all: Checked, { chain, chainProblem, checkpoint, policies, filtered }: Evidence): Verdict {
  if (all.kind === 'broken' || chainProblem !== undefined || (policies && policies.altered.size > 0)) return 'broken';
  const records = all.kind === 'linked' ? all : undefined;

  if (chain) {
    const { start, head } = chain;
    if (records && records.first.seq > start.seq) return 'broken';
    if (head.seq >= start.seq && (!records || records.last.seq < head.seq)) return 'broken';
  }
  if (checkpoint && !records?.holdsCheckpoint) {
    // The start names the last record that was removed. One before that is too old to check, which is no fault.
    const start = chain ? chain.start : records?.first;
    if (start === undefined || checkpoint.seq >= start.seq) return 'broken';
    if (chain && checkpoint.seq === start.seq - 1 && checkpoint.hash !== start.prev) return 'broken';
  }
  return !chain && records && (records.first.seq > 1 || filtered) ? 'extract' : 'whole';
}

/** The text that has this hash, out of a copy that may have gained a byte-order mark or CRLF, as on Windows. */
export async function policyWithHash(copy: string, hash: string): Promise<string | undefined> {
  const unmarked = copy.replace(/^\uFEFF/, '');
  for (const text of new Set([copy, unmarked, copy.replaceAll('\r\n', '\n'), unmarked.replaceAll('\r\n', '\n')])) {
    if ((await sha256(text)) === hash) return text;
  }
  return undefined;
}

/** Checks every text that is filed, whether or not a record names it. */
export async function checkPolicies(copies: Map<string, string>): Promise<Policies> {
  const policies: Policies = { sound: new Map(), altered: new Set() };
  for (const [hash, copy] of copies) {
    const text = await policyWithHash(copy, hash);
    if (text === undefined) policies.altered.add(hash);
    else policies.sound.set(hash, text);
  }
  return policies;
}
