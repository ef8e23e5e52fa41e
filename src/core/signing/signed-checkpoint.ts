// A signed checkpoint: C2SP's tlog-checkpoint in a signed note, with four more lines that tie it to the chain.
import type { Bytes } from '../call/sha256';
import type { Checkpoint } from '../journal/chain';
import { checkText, isSignatureOf, keyInName, type SigningKey, signText, type VerifierKey } from './keys';
import { fromBase64, fromDecimal, linesOf, type Malformed, toBase64 } from './text-forms';
import type { Hash } from './tree';

const LONGEST_CHECKPOINT = 100_000;

/** What a checkpoint says. */
export interface TreeHead {
  /** The journal's name: `originOf` the hash of record `first`. */
  origin: string;
  size: number;
  root: Hash;
  /** The record that is leaf 0. */
  first: number;
  /** The record that is the last leaf. */
  head: Checkpoint;
  time: string;
  /** How many lines `journal/versions` had, and their SHA-256. */
  versions: { count: number; hash: string };
  /** The oldest record that the signer still had, if retention had removed leaf 0. */
  start?: number;
  /** Only in a period's receipt: the numbers of the period's first and last record. */
  period?: { first: number; last: number };
}

/** A checkpoint that has been read. Nothing in it is known to be true until `signerOf` says who signed it. */
export interface SignedCheckpoint extends TreeHead {
  /** The lines that were signed. */
  text: string;
  signatures: { name: string; signature: Bytes }[];
}

export const originOf = (firstHash: string) => `okay-guard/${firstHash.slice(0, 16)}`;

export async function signCheckpoint(tree: TreeHead, key: SigningKey): Promise<string> {
  const { origin, size, root, first, head, time, versions, start = first, period } = tree;
  const lines = [
    origin,
    size,
    toBase64(root),
    `first ${first}`,
    `okay-guard:${head.seq}:${head.hash}`,
    `time ${time}`,
    `versions ${versions.count} ${versions.hash}`,
    ...(period ? [`period ${period.first} ${period.last}`] : start > first ? [`start ${start}`] : []),
  ];
  const text = `${lines.join('\n')}\n`;
  return `${text}\n— ${key.verifier.name} ${toBase64(await signText(text, key))}\n`;
}

/** Lines that a later release adds, and witnesses' signatures, are kept. */
export function readCheckpoint(note: string): SignedCheckpoint | Malformed {
  if (note.length > LONGEST_CHECKPOINT) return { problem: 'is over 100 kB, which no signed checkpoint is.' };
  const all = linesOf(note);
  const blank = all.indexOf('');
  const lines = blank < 0 ? all : all.slice(0, blank);
  const field = (line: number, form: RegExp) => form.exec(lines[line - 1] ?? '')?.slice(1) ?? [];
  const wrong = (line: number, what: string) => ({
    problem: `is not a signed checkpoint: its line ${line} should be ${what}.`,
  });

  const [origin] = field(1, /^(okay-guard\/[\da-f]{16})$/);
  if (origin === undefined) return wrong(1, 'okay-guard/ and 16 hex digits');
  const size = fromDecimal(lines[1]);
  if (!size) return wrong(2, 'the number of records');
  const root = fromBase64(lines[2], 32);
  if (!root) return wrong(3, 'a hash in Base64');
  const first = fromDecimal(field(4, /^first (\d+)$/)[0]);
  if (!first) return wrong(4, '"first" and a record\'s number');
  const [seq, hash] = field(5, /^okay-guard:(\d+):([\da-f]{64})$/);
  const last = first + size - 1;
  if (hash === undefined || fromDecimal(seq) !== last) return wrong(5, `okay-guard:${last}: and that record's hash`);
  const [time] = field(6, /^time (\d{4}-\d\d-\d\dT[\d:.]+Z)$/);
  if (time === undefined || Number.isNaN(Date.parse(time))) return wrong(6, '"time" and a time in UTC');
  const [countText, versionsHash] = field(7, /^versions (\d+) ([\da-f]{64})$/);
  const count = fromDecimal(countText);
  if (count === undefined || versionsHash === undefined) return wrong(7, '"versions", a count and a hash');
  if (blank < 0) return { problem: 'has no signature. Copy all of it, through the line that begins with a dash.' };

  const signatures = [];
  for (let line = blank + 1; line < all.length; line++) {
    const [, name, encoded] = /^— ([^\s+]+) (\S+)$/.exec(all[line] ?? '') ?? [];
    const signature = fromBase64(encoded);
    if (name === undefined || !signature || signature.length < 5) return wrong(line + 1, 'a whole signature');
    signatures.push({ name, signature });
  }
  const [head, versions] = [
    { seq: last, hash },
    { count, hash: versionsHash },
  ];
  const [from, to] = field(8, /^period (\d+) (\d+)$/).map(fromDecimal);
  const period = from && to ? { first: from, last: to } : undefined;
  const start = fromDecimal(field(8, /^start (\d+)$/)[0]);
  const text = `${lines.join('\n')}\n`;
  return { origin, size, root, first, head, time, versions, start, period, text, signatures };
}

/** `unconfirmed`: it is right for a key which the reader has no reason to trust. `unchecked`: there is no Ed25519 here. */
export type Signer = { kind: 'trusted' | 'unconfirmed' | 'unchecked'; key: VerifierKey } | { kind: 'none' };

/** `trusted` are the keys that the reader supplied or chose to trust, never those that came with the files. */
export async function signerOf({ text, signatures }: SignedCheckpoint, trusted: VerifierKey[]): Promise<Signer> {
  let signer: Signer = { kind: 'none' };
  for (const { name, signature } of signatures) {
    const known = trusted.find((key) => isSignatureOf(key, name, signature));
    const key = known ?? (await keyInName(name));
    if (!key) continue;
    const right = isSignatureOf(key, name, signature) && (await checkText(text, signature, key));
    if (right === undefined) return { kind: 'unchecked', key };
    if (!right) return { kind: 'none' };
    if (known || signer.kind === 'none') signer = { kind: known ? 'trusted' : 'unconfirmed', key };
  }
  return signer;
}
