import type { IDBPObjectStore } from 'idb';
import type { Bytes } from '../../core/call/sha256';
import { encodeLines } from '../../core/journal/lines';
import type { SegmentOutline } from '../../core/policy/history/source';
import { digest } from '../../journal/import/once/digest';
import { summarize, type Summary } from '../../journal/search/summary';
import type { TextIndex } from '../../journal/search/text-index';
import type { CatalogEntry, Segment, TailRow, Schema } from './database';

export const SEGMENT_LINES = 1000;
export const SEGMENT_BYTES = 8_000_000;

export const DERIVED_STORES = ['catalog', 'summaries', 'indexes'] as const;
export const SEGMENT_STORES = ['segments', ...DERIVED_STORES] as const;

/** A segment that is ready to be written. One with no index is given one in the background. */
export interface NewSegment extends Segment {
  summary: Summary;
  index?: TextIndex;
}

export const sizeOf = (rows: TailRow[]) => rows.reduce((bytes, row) => bytes + row.line.length, 0);

export function bytesOf(rows: TailRow[]): Bytes {
  return encodeLines(rows.map(({ line }) => line));
}

export function newSegment(day: string, bytes: Bytes): NewSegment {
  return { day, blob: new Blob([bytes]), summary: summarize(bytes) };
}

export function outlineOf({ runs, operations, times }: Summary): SegmentOutline {
  const known = times.filter(Number.isFinite);
  return { runs, operations, from: Math.min(...known), to: Math.max(...known) };
}

export const outlineDigest = (summary: Summary): number => digest(JSON.stringify(outlineOf(summary)));

export function catalogEntry(key: number, day: string, summary: Summary): CatalogEntry {
  const { count, first, last } = summary;
  return { key, day, count, first, last, outline: outlineDigest(summary) };
}

type SegmentStore = (typeof SEGMENT_STORES)[number];
type SegmentWriter<Name extends SegmentStore> = IDBPObjectStore<Schema, SegmentStore[], Name, 'readwrite'>;

/** Adds a segment behind the others. The transaction must cover `SEGMENT_STORES`. */
export async function addSegment(
  tx: { objectStore<Name extends SegmentStore>(name: Name): Pick<SegmentWriter<Name>, 'add' | 'put'> },
  { day, blob, summary, index }: NewSegment,
): Promise<void> {
  const key = await tx.objectStore('segments').add({ day, blob });
  await Promise.all([
    tx.objectStore('summaries').put(summary, key),
    tx.objectStore('catalog').put(catalogEntry(key, day, summary)),
    index && tx.objectStore('indexes').put(index, key),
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
