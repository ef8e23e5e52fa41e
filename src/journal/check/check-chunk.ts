import type { Bytes } from '../../core/call/sha256';
import { hasProof } from '../../core/certificate/check-proofs';
import type { Checkpoint } from '../../core/journal/chain';
import type { JournalRecord } from '../../core/journal/record';
import { type Checked, checkRecord, type Evidence, join, readLine } from '../../core/journal/verify';
import { examineLine } from '../findings/examine-line';
import { type ChunkNotes, type LineNote, noteLines } from '../findings/notes';
import { cutToBody, readSealedLine } from './sealed-line';
import { LF } from '../../core/text/lines';

/** The SHA-256 of each text, in lower-case hex. A browser and Node each do it fastest in their own way. */
export type Digest = (bodies: (string | Bytes)[]) => Promise<string[]>;

/** What one chunk shows by itself. Chunks can be checked in any order, on any thread. */
export interface ChunkCheck {
  /** For the verdict. */
  checked: Checked;
  /** For saying where and how it is broken. */
  notes: ChunkNotes;
  /** The number and hash of each record that is `watched` and matches its hash. */
  found: Checkpoint[];
}

/** Takes each line that is still as it was sealed, and where it lies, so that no one need parse it again. */
type Visit = (record: JournalRecord, text: string, start: number, end: number) => void;

/** The loop of `verify`, with the hashes taken in one batch, and going on past a broken line. */
export async function checkChunk(bytes: Bytes, evidence: Evidence, digest: Digest, visit?: Visit): Promise<ChunkCheck> {
  const bodies: (string | Bytes)[] = [];
  const copy = new Uint8Array(bytes);
  const lines = splitLines(bytes).flatMap((line, index) => {
    const read = readSealedLine(line) ?? readLine(line);
    if (read.kind === 'blank') return [];
    if (read.kind === 'invalid') return { line, index, record: undefined };
    const start = line.byteOffset - bytes.byteOffset;
    const end = start + line.length;
    if (read.kind === 'sealed') visit?.(read.record, read.text, start, end);
    const { seq, prev, hash, policy } = read.record;
    const body = bodies.push(read.kind === 'sealed' ? cutToBody(copy.subarray(start, end)) : read.body) - 1;
    const { checked, proofs } = checkRecord(read.record, evidence);
    const noted = proofs && (proofs.wrong.length > 0 || hasProof(read.record)) ? proofs : undefined;
    return { line, index, record: { seq, prev, hash, policy: policy.hash, body, checked, proofs: noted } };
  });
  const hashes = await digest(bodies);

  let checked: Checked = { kind: 'empty' };
  const notes: LineNote[] = [];
  const found: Checkpoint[] = [];
  for (const { line, index, record } of lines) {
    if (record && hashes[record.body] === record.hash) {
      checked = join(checked, record.checked, evidence);
      if (evidence.watched?.includes(record.seq)) found.push({ seq: record.seq, hash: record.hash });
      notes.push({ line: index, claims: record, policy: record.policy, proofs: record.proofs });
    } else {
      checked = join(checked, { kind: 'broken' }, evidence);
      notes.push(...(await examineLine(line, index, digest)));
    }
  }
  return { checked, notes: noteLines(notes, evidence), found };
}

/** Each without its LF. */
export function splitLines(bytes: Bytes): Bytes[] {
  const lines: Bytes[] = [];
  for (let start = 0; start < bytes.length;) {
    const found = bytes.indexOf(LF, start);
    const end = found === -1 ? bytes.length : found;
    lines.push(bytes.subarray(start, end));
    start = end + 1;
  }
  return lines;
}
