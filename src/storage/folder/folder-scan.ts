import type { Bytes } from '../../core/call/sha256';
import { dayOf } from '../../core/journal/chain';
import { lineAt, parseRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { derive, type Derived } from '../../journal/search/derive';
import type { Summary } from '../../journal/search/summary';
import { at } from '../../journal/findings/rows';
import { readChunks } from './read-folder';
import { LF } from '../../core/text/lines';

/**
 * Whole lines of one UTC day, about a thousand at most: the bytes of a file from `start` up to `end`.
 * What is derived is of its lines with a last LF, which a reader adds where `endsLine` is false.
 */
export interface FileChunk extends Derived {
  start: number;
  end: number;
  /** The number of its first line, from 1. */
  line: number;
  /** False after a torn last line, or one past the limit, of which only enough is kept to tell so. */
  endsLine: boolean;
  /** Absent until the file has had a record with a date. */
  day?: string;
  /** The greatest `ticket` or `seen` that the file has had. */
  ticket: number;
}

/** It belongs to the file and not to its first line, and would spoil that line once files are joined. */
const BOM = [0xef, 0xbb, 0xbf];

/** Cuts a file of lines into what a journal is read and stored by, in one pass and in bounded memory. */
export async function* findChunks(name: string, file: AsyncIterable<Uint8Array>): AsyncGenerator<FileChunk> {
  let day: string | undefined;
  let ticket = 0;
  const noteTickets = ({ outcome, decision, person }: JournalRecord) => {
    for (const each of [outcome.ticket, decision.seen, person?.decision?.seen]) {
      if (each !== undefined && Number.isSafeInteger(each) && each > ticket) ticket = each;
    }
  };
  for await (const chunk of readChunks(name, file)) {
    const whole = derive(chunk.bytes, noteTickets);
    const openings = [{ at: 0, day }];
    for (const opening of newDays(chunk.bytes, whole.summary, day)) {
      if (opening.at === 0) openings.pop();
      openings.push(opening);
      day = opening.day;
    }
    for (const [index, opening] of openings.entries()) {
      const bytes = chunk.bytes.subarray(opening.at, openings[index + 1]?.at);
      const skipped = chunk.start + opening.at === 0 && BOM.every((byte, at) => bytes[at] === byte) ? BOM.length : 0;
      const endsLine = bytes.at(-1) === LF;
      const asRead = openings.length === 1 && skipped === 0 && endsLine;
      yield {
        start: chunk.start + opening.at + skipped,
        end: chunk.start + opening.at + bytes.length,
        line: chunk.line + countLines(chunk.bytes.subarray(0, opening.at)),
        endsLine,
        day: opening.day,
        ticket,
        ...(asRead ? whole : derive(withLastLf(bytes.subarray(skipped)))),
      };
    }
  }
}

/** Where each later day begins. A record dated after the one that follows it is damaged, and begins no day. */
function* newDays(bytes: Bytes, { count, offsets }: Summary, known?: string): Generator<{ at: number; day: string }> {
  const dayAt = (row: number) => {
    const record = parseRecord(lineAt(bytes, at(offsets, 2 * row)).text);
    return record && /^\d{4}-\d\d-\d\d/.test(record.time) ? dayOf(record.time) : '';
  };
  if (count === 0) return;
  const days = Array.from({ length: dayAt(0) === dayAt(count - 1) ? 1 : count }, (_, row) => dayAt(row));
  let latest = known ?? '';
  for (const [row, day] of days.entries()) {
    const next = days[row + 1] ?? day;
    if (day <= latest || (next < day && next >= latest && next !== '')) continue;
    yield { at: latest === '' ? 0 : at(offsets, 2 * row), day };
    latest = day;
  }
}

function withLastLf(bytes: Bytes): Bytes {
  if (bytes.at(-1) === LF) return bytes;
  const ended = new Uint8Array(bytes.length + 1).fill(LF, bytes.length);
  ended.set(bytes);
  return ended;
}

function countLines(bytes: Bytes): number {
  let lines = 0;
  for (let at = bytes.indexOf(LF); at !== -1; at = bytes.indexOf(LF, at + 1)) lines++;
  return lines;
}
