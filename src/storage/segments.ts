import type { Bytes } from '../call/sha256';
import { encodeLines } from '../journal/lines';
import { summarize, type Summary } from '../journal/summary';
import type { CatalogEntry, Segment, TailRow, Writing } from './database';

export const SEGMENT_LINES = 1000;
export const SEGMENT_BYTES = 8_000_000;

export const SEGMENT_STORES = ['segments', 'catalog', 'summaries'] as const;

/** A segment with all that is derived from it, ready to be written. */
export interface NewSegment extends Segment {
  summary: Summary;
}

export function bytesOf(rows: TailRow[]): Bytes {
  return encodeLines(rows.map(({ line }) => line));
}

export function newSegment(day: string, bytes: Bytes): NewSegment {
  return { day, blob: new Blob([bytes]), summary: summarize(bytes) };
}

export function catalogEntry(key: number, day: string, { count, first, last }: Summary): CatalogEntry {
  return { key, day, count, first, last };
}

/** Adds a segment behind the others. The transaction must cover `SEGMENT_STORES`. */
export async function addSegment(
  tx: Pick<Writing<[...typeof SEGMENT_STORES]>, 'objectStore'>,
  { day, blob, summary }: NewSegment,
): Promise<void> {
  const key = await tx.objectStore('segments').add({ day, blob });
  await Promise.all([
    tx.objectStore('summaries').put(summary, key),
    tx.objectStore('catalog').put(catalogEntry(key, day, summary)),
  ]);
}

/** Splits rows wherever the day changes or a segment would be full. */
export function groupRows(rows: TailRow[]): { day: string; rows: TailRow[]; full: boolean }[] {
  const groups: ReturnType<typeof groupRows> = [];
  let bytes = 0;
  for (const row of rows) {
    let group = groups.at(-1);
    if (group?.day !== row.day || group.full) {
      groups.push((group = { day: row.day, rows: [], full: false }));
      bytes = 0;
    }
    group.rows.push(row);
    bytes += row.line.length;
    group.full = group.rows.length >= SEGMENT_LINES || bytes >= SEGMENT_BYTES;
  }
  return groups;
}
