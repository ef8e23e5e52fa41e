import type { Bytes } from '../../core/call/sha256';
import { hasProof } from '../../core/certificate/check-proofs';
import type { Checkpoint } from '../../core/journal/chain';
import type { JournalRecord } from '../../core/journal/record';
import { type Checked, checkRecord, type Evidence, join, readLine } from '../../core/journal/verify';
import type { ChunkReading } from '../../core/journal/verify-journal';
import { examineLine } from '../findings/examine-line';
import { type ChunkNotes, type LineNote, noteLines } from '../findings/notes';
import { CLOSING_BRACE, COMMA } from './canonical-bytes';
import { SealedLines } from './sealed-line';
import { LF } from '../../core/text/lines';

/** The SHA-256 of each text, in lower-case hex. A browser and Node each do it fastest in their own way. */
export type Digest = (bodies: (string | Bytes)[]) => Promise<string[]>;

/** What one chunk shows by itself. Chunks can be checked in any order, on any thread. */
export interface ChunkCheck extends ChunkReading {
  /** For saying where and how it is broken. */
  notes: ChunkNotes;
  /** The number and hash of each record that is `watched` and matches its hash. */
  found: Checkpoint[];
}

/** A line that is not blank, from `start` up to its LF. `record` is absent if it is none. */
interface ReadLine {
  index: number;
  start: number;
  end: number;
  record?: JournalRecord;
  /** Where a sealed line was closed, to hash its body where it lies. */
  comma?: number;
}

/**
 * The loop of `verify`, with the hashes taken in one batch, and going on past a broken line.
 * Nothing else may read `bytes` meanwhile: one byte of each line is changed, and put back.
 */
export async function checkChunk(bytes: Bytes, evidence: Evidence, digest: Digest): Promise<ChunkCheck> {
  const { lines, bodies } = readLines(bytes);
  for (const { comma } of lines) if (comma !== undefined) bytes[comma] = CLOSING_BRACE;
  const digests = await digest(bodies).finally(() => {
    for (const { comma } of lines) if (comma !== undefined) bytes[comma] = COMMA;
  });

  let checked: Checked = { kind: 'empty' };
  const notes: LineNote[] = [];
  const found: Checkpoint[] = [];
  const hashes: string[] = [];
  let body = 0;
  for (const { index, start, end, record } of lines) {
    if (record && digests[body++] === record.hash) {
      const { seq, hash, policy } = record;
      const { checked: alone, proofs } = checkRecord(record, evidence);
      checked = join(checked, alone, evidence);
      if (evidence.wantsHashes && checked.kind === 'linked') hashes.push(hash);
      if (evidence.watched?.includes(seq)) found.push({ seq, hash });
      const noted = proofs && (proofs.wrong.length > 0 || hasProof(record)) ? proofs : undefined;
      notes.push({ line: index, claims: record, policy: policy.hash, proofs: noted });
    } else {
      checked = join(checked, { kind: 'broken' }, evidence);
      notes.push(...(await examineLine(bytes.subarray(start, end), index, digest)));
    }
  }
  return { checked, notes: noteLines(notes, evidence), found, hashes };
}

/** There is a body for each line that has a record. */
function readLines(bytes: Bytes): { lines: ReadLine[]; bodies: (string | Bytes)[] } {
  const sealedLines = new SealedLines(bytes);
  const lines: ReadLine[] = [];
  const bodies: (string | Bytes)[] = [];
  for (let index = 0, start = 0, end; start < bytes.length; index++, start = end + 1) {
    const sealed = sealedLines.read(start);
    if (sealed) {
      end = sealed.end;
      lines.push({ index, start, end, record: sealed.record, comma: sealed.comma });
      bodies.push(new Uint8Array(bytes.buffer, bytes.byteOffset + start, sealed.comma + 1 - start));
      continue;
    }
    end = bytes.indexOf(LF, start);
    if (end === -1) end = bytes.length;
    const read = readLine(bytes.subarray(start, end));
    if (read.kind === 'blank') continue;
    lines.push({ index, start, end, record: read.kind === 'record' ? read.record : undefined, comma: undefined });
    if (read.kind === 'record') bodies.push(read.body);
  }
  return { lines, bodies };
}
