import { parseRecord } from '../../core/journal/lines';
import { bytesIn } from '../../core/journal/source';
import { fitLayout } from '../../journal/search/match-lines';
import type { JournalRecord } from '../../core/journal/record';
import type { IndexedChunk } from '../../journal/search/source';
import { type Match, wholeChunks } from './summaries';

/** One call in a list. It has no record if its line was damaged after its summary was made. */
export interface Entry {
  seq: number;
  line: string;
  record?: JournalRecord;
}

const MOST_REMEMBERED = 400;

const decoder = new TextDecoder();

/** Entries outlast a listing, so a search that goes on, or a new record, neither reads nor draws the same rows again. */
let remembered = { count: 0, entries: new WeakMap<Match, Map<number, Entry>>() };

/** Matches as one list, newest first, of which only the entries asked for are read. */
export class Listing {
  readonly count: number;

  constructor(readonly matches: Match[]) {
    this.count = matches.reduce((sum, { rows }) => sum + rows.length, 0);
  }

  static everything(chunks: IndexedChunk[]): Listing {
    return new Listing(wholeChunks(chunks));
  }

  /** The entries from place `start` up to `end`. */
  async read(start: number, end: number): Promise<Entry[]> {
    if (remembered.count > MOST_REMEMBERED) remembered = { count: 0, entries: new WeakMap() };
    const reads: Promise<Entry[]>[] = [];
    let before = 0;
    for (const match of this.matches) {
      before += match.rows.length;
      if (before <= start) continue;
      const wanted = match.rows.subarray(Math.max(0, before - end), before - start);
      if (wanted.length > 0) reads.push(entriesOf(match, [...wanted].reverse()));
      if (before >= end) break;
    }
    return (await Promise.all(reads)).flat();
  }

  /** The place of the record with this number, or -1. */
  async placeOf(seq: number): Promise<number> {
    let before = 0;
    for (const { chunk, rows } of this.matches) {
      before += rows.length;
      if (seq < chunk.first || seq > chunk.last) continue;
      const { seqs } = await chunk.summary();
      const index = rows.findLastIndex((row) => seqs[row] === seq);
      if (index !== -1) return before - 1 - index;
    }
    return -1;
  }
}

async function entriesOf(match: Match, rows: number[]): Promise<Entry[]> {
  const known = remembered.entries.get(match) ?? new Map<number, Entry>();
  remembered.entries.set(match, known);
  const unread = rows.filter((row) => !known.has(row));
  remembered.count += unread.length;
  for (const [row, entry] of unread.length > 0 ? await readRows(match.chunk, unread) : []) known.set(row, entry);
  return rows.flatMap((row) => known.get(row) ?? []);
}

/** It reads the bytes from the first of the rows to the last. */
export async function readRows(chunk: IndexedChunk, rows: number[]): Promise<[row: number, Entry][]> {
  const summary = await chunk.summary();
  const { blob } = chunk;
  const { offsets } = blob.size === summary.size ? summary : fitLayout(summary, await bytesIn(blob));
  const ranges = rows.map((row) => ({ row, start: offsets[2 * row] ?? 0, end: offsets[2 * row + 1] ?? 0 }));
  const from = Math.min(...ranges.map(({ start }) => start));
  const bytes = await bytesIn(blob.slice(from, Math.max(...ranges.map(({ end }) => end))));
  return ranges.map(({ row, start, end }) => {
    const line = decoder.decode(bytes.subarray(start - from, end - from)).trim();
    const record = parseRecord(line);
    return [row, { seq: record?.seq ?? summary.seqs[row] ?? 0, line, record }];
  });
}
