// A receipt for one record: C2SP's tlog-proof, whose `extra` is the record's sealed line.
import { type Bytes, sha256 } from '../call/sha256';
import { linesIn, parseRecord } from '../journal/lines';
import type { JournalRecord } from '../journal/record';
import { readLine } from '../journal/verify';
import { decodeUtf8, NOT_UTF8 } from '../text/decode';
import type { VerifierKey } from './keys';
import { readCheckpoint, type SignedCheckpoint, signerOf } from './signed-checkpoint';
import { asWritten, fromBase64, fromDecimal, linesOf, type Malformed, toBase64 } from './text-forms';
import { checkLeaf, type Hash } from './tree';

export const RECEIPT_HEADER = 'c2sp.org/tlog-proof@v1';
/** The longest line of a journal in Base64, and room for the rest. */
export const LONGEST_RECEIPT = 22 * 2 ** 20;

/** The line of record `seq` among some lines, without its LF. */
export function lineOf(bytes: Bytes, seq: number): Bytes | undefined {
  for (const { start, end, text } of linesIn(bytes)) {
    if (text.includes(String(seq)) && parseRecord(text)?.seq === seq) return bytes.slice(start, end);
  }
  return undefined;
}

/** `line` is without its LF, and `checkpoint` is the signed note. */
export function writeReceipt(line: Uint8Array, leaf: number, proof: Hash[], checkpoint: string): string {
  return [
    RECEIPT_HEADER,
    `extra ${toBase64(line)}`,
    `index ${leaf}`,
    ...proof.map(toBase64),
    '',
    asWritten(checkpoint),
  ].join('\n');
}

export interface Receipt {
  line: Bytes;
  leaf: number;
  proof: Hash[];
  checkpoint: SignedCheckpoint;
}

const TOO_LONG = { problem: 'is over 22 MB, which no receipt is.' };

/** A file that is too large is not read at all. */
export async function readReceiptFile(size: number, bytes: () => Promise<Uint8Array>): Promise<Receipt | Malformed> {
  if (size > LONGEST_RECEIPT) return TOO_LONG;
  const text = decodeUtf8(await bytes());
  return text === undefined ? { problem: NOT_UTF8 } : readReceipt(text);
}

export function readReceipt(text: string): Receipt | Malformed {
  if (text.length > LONGEST_RECEIPT) return TOO_LONG;
  const lines = linesOf(text);
  const wrong = (line: number, what: string) => ({
    problem: `is not a whole receipt: its line ${line} should be ${what}.`,
  });
  if (lines[0] !== RECEIPT_HEADER)
    return { problem: `is not a receipt. One is a .tlog-proof file whose first line is ${RECEIPT_HEADER}.` };
  const line = fromBase64(lines[1]?.startsWith('extra ') ? lines[1].slice('extra '.length) : undefined);
  if (!line) return wrong(2, '"extra" and the record in Base64');
  const leaf = fromDecimal(/^index (\d+)$/.exec(lines[2] ?? '')?.[1]);
  if (leaf === undefined) return wrong(3, '"index" and a number');

  const blank = lines.indexOf('');
  if (blank < 0) return { problem: 'is cut short: it has no checkpoint at its end.' };
  const proof = [];
  for (let at = 3; at < blank; at++) {
    const hash = fromBase64(lines[at], 32);
    if (!hash) return wrong(at + 1, 'a hash in Base64');
    proof.push(hash);
  }
  const checkpoint = readCheckpoint(lines.slice(blank + 1).join('\n'));
  return 'problem' in checkpoint
    ? { problem: `ends in a text that ${checkpoint.problem}` }
    : { line, leaf, proof, checkpoint };
}

/** A receipt that is not genuine gives no record, so that nothing can show one as if it were. */
export type ReceiptCheck =
  | {
      kind: 'genuine' | 'unconfirmed' | 'unchecked';
      record: JournalRecord;
      checkpoint: SignedCheckpoint;
      key: VerifierKey;
    }
  | { kind: 'not-genuine'; changed: 'record' | 'proof' | 'signature' };

/** It is genuine only if one of `trusted` signed it. */
export async function checkReceipt(
  { line, leaf, proof, checkpoint }: Receipt,
  trusted: VerifierKey[],
): Promise<ReceiptCheck> {
  const read = readLine(line);
  if (read.kind !== 'record' || (await sha256(read.body)) !== read.record.hash)
    return { kind: 'not-genuine', changed: 'record' };
  const { record } = read;
  const signer = await signerOf(checkpoint, trusted);
  if (signer.kind === 'none') return { kind: 'not-genuine', changed: 'signature' };
  const included = record.seq === checkpoint.first + leaf && (await checkLeaf(record.hash, leaf, proof, checkpoint));
  if (!included) return { kind: 'not-genuine', changed: 'proof' };
  return { kind: signer.kind === 'trusted' ? 'genuine' : signer.kind, record, checkpoint, key: signer.key };
}

/** Gives a receipt that was just made back, or throws if it would not pass. */
export async function checkedReceipt(text: string): Promise<string> {
  const receipt = readReceipt(text);
  if ('problem' in receipt || (await checkReceipt(receipt, [])).kind === 'not-genuine') {
    throw new Error('The records are no longer those that were signed. Check the chain.');
  }
  return text;
}
