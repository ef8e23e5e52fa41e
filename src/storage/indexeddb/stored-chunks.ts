import type { Chain } from '../../core/journal/chain';
import { database } from './database';
import { segmentBlob } from './own-journal';
import { bytesOf, groupRows } from './segments';
import { readState } from './state';

/** A segment, or a day's rows of the tail. Its lines are read only when they are wanted. */
export interface StoredChunk {
  day: string;
  count: number;
  /** The least and greatest `seq`, or 0 when it has no readable record. */
  first: number;
  last: number;
  blob: () => Promise<Blob>;
  /** Its key in `segments`, or its keys in `tail`. */
  place: { segment: number } | { rows: number[] };
}

/** This studio's journal by day, at one moment. Cheap at any size. */
export async function readStoredChunks(): Promise<{ chain: Chain; spans: StoredChunk[] }> {
  const tx = (await database()).transaction(['state', 'catalog', 'tail']);
  const [state, catalog, tail] = await Promise.all([
    tx.objectStore('state').get('journal'),
    tx.objectStore('catalog').getAll(),
    tx.objectStore('tail').getAll(),
  ]);
  const segments = catalog.map(({ key, ...entry }) => ({
    ...entry,
    blob: () => segmentBlob(key),
    place: { segment: key },
  }));
  const days = groupRows(tail).map(({ day, rows }) => ({
    day,
    count: rows.length,
    first: rows[0]?.seq ?? 0,
    last: rows.at(-1)?.seq ?? 0,
    blob: () => Promise.resolve(new Blob([bytesOf(rows)])),
    place: { rows: rows.map(({ seq }) => seq) },
  }));
  return { chain: (state ?? (await readState())).chain, spans: [...segments, ...days] };
}
