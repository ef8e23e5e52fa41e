// Each segment's catalog entry, summary and index, which must say what its lines say.
import { derive, type Derived } from '../../journal/search/derive';
import { sameSummary, SUMMARY_VERSION } from '../../journal/search/summary';
import { INDEX_VERSION } from '../../journal/search/text-index';
import { announce } from './changes';
import { type CatalogEntry, database, writeDurably } from './database';
import { catalogEntry, DERIVED_STORES, SEGMENT_STORES } from './segments';
import { withBytes } from './with-bytes';

export type StoredDerived = Partial<Derived> & { entry?: CatalogEntry };

export async function readDerived(key: number): Promise<StoredDerived> {
  const tx = (await database()).transaction(DERIVED_STORES);
  const [entry, summary, index] = await Promise.all([
    tx.objectStore('catalog').get(key),
    tx.objectStore('summaries').get(key),
    tx.objectStore('indexes').get(key),
  ]);
  return { entry, summary, index };
}

/**
 * Stores what the lines give, if what is stored differs. Resolves true if that could have misled a reader: a summary
 * or an index that is absent or another release's is never used.
 */
export async function repairDerived(key: number, day: string, right: Derived, stored: StoredDerived): Promise<boolean> {
  const rightEntry = catalogEntry(key, day, right.summary);
  const entry = sameSummary(rightEntry, { outline: rightEntry.outline, ...stored.entry });
  const [summary, index] = [sameSummary(right.summary, stored.summary), sameSummary(right.index, stored.index)];
  if (entry && summary && index) return false;
  if (!(await storeDerived(key, { ...right, entry: rightEntry }))) return false;
  const misled =
    !entry ||
    (!summary && stored.summary?.version === SUMMARY_VERSION) ||
    (!index && stored.index?.version === INDEX_VERSION);
  if (misled) announce(['derived', 'journal']);
  return misled;
}

/** Removes what is left of segments that are gone. Resolves with how many those were. */
export async function removeOrphans(): Promise<number> {
  const [segments = [], ...derived] = await keysIn(SEGMENT_STORES);
  const present = new Set(segments);
  const orphans = new Set(derived.flat().filter((key) => !present.has(key)));
  if (orphans.size === 0) return 0;
  await writeDurably([...DERIVED_STORES], (tx) =>
    Promise.all(DERIVED_STORES.flatMap((name) => Array.from(orphans, (key) => tx.objectStore(name).delete(key)))),
  );
  announce(['derived', 'journal']);
  return orphans.size;
}

/** Newest first. */
export async function unindexedSegments(): Promise<number[]> {
  const [segments = [], indexed] = await keysIn(['segments', 'indexes']);
  const known = new Set(indexed);
  return segments.filter((key) => !known.has(key)).reverse();
}

/** It leaves a summary of this version as it is, so that only the check mends one, and says so. */
export async function indexSegment(key: number): Promise<void> {
  const db = await database();
  const [segment, stored] = await Promise.all([db.get('segments', key), db.get('summaries', key)]);
  if (!segment) return;
  const { summary, index } = await withBytes(segment.blob, derive);
  await storeDerived(key, stored?.version === SUMMARY_VERSION ? { index } : { summary, index });
}

/** False, and nothing is stored, if retention has taken the segment since it was read. */
export function storeDerived(key: number, { entry, summary, index }: StoredDerived): Promise<boolean> {
  return writeDurably([...SEGMENT_STORES], async (tx) => {
    if ((await tx.objectStore('segments').count(key)) === 0) return false;
    await Promise.all([
      entry && tx.objectStore('catalog').put(entry),
      summary && tx.objectStore('summaries').put(summary, key),
      index && tx.objectStore('indexes').put(index, key),
    ]);
    return true;
  });
}

async function keysIn(names: readonly (typeof SEGMENT_STORES)[number][]): Promise<number[][]> {
  const tx = (await database()).transaction(names);
  return Promise.all(names.map((name) => tx.objectStore(name).getAllKeys()));
}
