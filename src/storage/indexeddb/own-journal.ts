import type { IDBPTransaction } from 'idb';
import { SUMMARY_VERSION, summarize, type Summary } from '../../journal/search/summary';
import { INDEX_VERSION, type TextIndex } from '../../journal/search/text-index';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { listen } from './changes';
import { database } from './database';
import { storeDerived } from './derived';
import { policyText } from './policies';
import { bytesOf, groupRows } from './segments';
import type { Schema, StoredState } from './schema';
import { OF_JOURNAL, RETENTION } from './settings';
import { readState } from './state';
import { withUnsaved } from './unsaved-removal';
import { bytesIn, type Chunk } from '../../core/journal/source';
import type { OwnSnapshot, Retention, Stored } from '../../core/keeping/journal-store';
import type { JournalSource } from '../../journal/search/source';

/** A segment's stored summary. One that is absent or another release's is made anew, and kept if there is room. */
export async function summaryOf({ key, blob }: Chunk): Promise<Summary> {
  const stored = key === undefined ? undefined : await (await database()).get('summaries', key);
  if (stored?.version === SUMMARY_VERSION) return stored;
  const summary = summarize(await bytesIn(blob));
  if (key !== undefined) storeDerived(key, { summary }).catch(() => undefined);
  return summary;
}

async function indexOf({ key }: Chunk): Promise<TextIndex | undefined> {
  const stored = key === undefined ? undefined : await (await database()).get('indexes', key);
  return stored?.version === INDEX_VERSION ? stored : undefined;
}

export const JOURNAL_STORES = [
  'state',
  'segments',
  'tail',
  'versions',
  'settings',
  'pending',
  'catalog',
  'policies',
] as const;
export const allNotes = () => IDBKeyRange.bound(OF_JOURNAL, `${OF_JOURNAL}\uffff`);

type Reading = Pick<IDBPTransaction<Schema, [...typeof JOURNAL_STORES], IDBTransactionMode>, 'objectStore'>;

/** `recovered` stands in for a stored state that is gone, or is behind the lines. */
export async function readStored(tx: Reading, recovered: StoredState): Promise<Stored & { state: StoredState }> {
  const settings = tx.objectStore('settings');
  const [state, versions, names, values, retention = {}, segment, row, pending] = await Promise.all([
    tx.objectStore('state').get('journal'),
    tx.objectStore('versions').getAll(),
    settings.getAllKeys(allNotes()),
    settings.getAll(allNotes()),
    settings.get(RETENTION) as Promise<Retention | undefined>,
    tx.objectStore('segments').getAllKeys(null, 1),
    tx.objectStore('tail').getAllKeys(null, 1),
    tx.objectStore('pending').count(),
  ]);
  const isBehind = state?.generation === recovered.generation && state.chain.head.seq < recovered.chain.head.seq;
  return withUnsaved({
    state: state && !isBehind ? state : recovered,
    versions,
    notes: Object.fromEntries(names.map((name, at) => [name.slice(OF_JOURNAL.length), values[at]])),
    retention,
    hasLines: segment.length + row.length > 0,
    hasPendingCalls: pending > 0,
  });
}

/** A snapshot but for the lines and policies, which is cheap at any size. */
export async function storedNow(): Promise<Stored> {
  const recovered = await readState();
  return readStored((await database()).transaction([...JOURNAL_STORES]), recovered);
}

/** One transaction. Lines and their days are the segments' own: the catalog only says where to look for a number. */
export async function snapshot(): Promise<OwnSnapshot> {
  const recovered = await readState();
  const tx = (await database()).transaction([...JOURNAL_STORES]);
  const [stored, state, keys, catalog, tail, segments, hashes, texts, pending] = await Promise.all([
    readStored(tx, recovered),
    tx.objectStore('state').get('journal'),
    tx.objectStore('segments').getAllKeys(),
    tx.objectStore('catalog').getAll(),
    tx.objectStore('tail').getAll(),
    tx.objectStore('segments').getAll(),
    tx.objectStore('policies').getAllKeys(),
    tx.objectStore('policies').getAll(),
    tx.objectStore('pending').getAll(),
  ]);
  const entries = new Map(catalog.map((entry) => [entry.key, entry]));
  const chunks: Chunk[] = [
    ...segments.map((segment, at) => {
      const { count, first, last } = entries.get(keys[at] ?? 0) ?? {};
      return { ...segment, key: keys[at], count, first, last };
    }),
    ...groupRows(tail).map(({ day, rows }) => {
      return { day, blob: new Blob([bytesOf(rows)]), first: rows[0]?.seq, last: rows.at(-1)?.seq };
    }),
  ];
  return {
    ...stored,
    chunks,
    chain: state ? stored.state.chain : chunks.length === 0 ? EMPTY_CHAIN : undefined,
    policies: new Map(hashes.map((hash, index) => [hash, texts[index] ?? ''])),
    underWay: pending.map(({ draft }) => draft),
  };
}

/** The journal that this studio records to. */
export const ownJournal: JournalSource = {
  snapshot,
  summary: summaryOf,
  index: indexOf,
  policyText,
  watch: (changed) => listen('journal', changed),
};
