import type { IDBPObjectStore } from 'idb';
import { SUMMARY_VERSION, summarize, type Summary } from '../../journal/search/summary';
import { INDEX_VERSION, type TextIndex } from '../../journal/search/text-index';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { listen } from './changes';
import { type CatalogEntry, database, type TailRow } from './database';
import { storeSummary } from './derived';
import { policyText } from './policies';
import { bytesOf, groupRows } from './segments';
import type { Schema, StoredState } from './schema';
import { OF_JOURNAL, RETENTION } from './settings';
import { readState } from './state';
import { withUnsaved } from './unsaved-removal';
import { bytesIn, type Chunk } from '../../core/journal/source';
import type { OwnSnapshot, Retention, Stored } from '../../core/keeping/journal-store';
import type { JournalSource, IndexedChunk } from '../../journal/search/source';

/** Empty if the segment has been removed since its key was read. */
export async function segmentBlob(key: number): Promise<Blob> {
  return (await (await database()).get('segments', key))?.blob ?? new Blob();
}

/** The stored summary. One that is absent or another release's is made anew, and kept if there is room. */
export async function segmentSummary(key: number): Promise<Summary> {
  const stored = await (await database()).get('summaries', key);
  if (stored?.version === SUMMARY_VERSION) return stored;
  const summary = summarize(await bytesIn(await segmentBlob(key)));
  storeSummary(key, summary).catch(() => undefined);
  return summary;
}

export async function summaryOf({ key, blob }: Chunk): Promise<Summary> {
  return key === undefined ? summarize(await bytesIn(blob)) : segmentSummary(key);
}

async function segmentIndex(key: number): Promise<TextIndex | undefined> {
  const stored = await (await database()).get('indexes', key);
  return stored?.version === INDEX_VERSION ? stored : undefined;
}

async function segmentChunk(key: number, entry: CatalogEntry | undefined): Promise<IndexedChunk> {
  const { count, first, last } = entry ?? (await segmentSummary(key));
  return {
    id: `segment-${key}`,
    count,
    first,
    last,
    blob: () => segmentBlob(key),
    summary: () => segmentSummary(key),
    index: () => segmentIndex(key),
  };
}

function tailChunk(rows: TailRow[]): IndexedChunk {
  const bytes = bytesOf(rows);
  const summary = summarize(bytes);
  const { count, first, last } = summary;
  return {
    id: `tail-${first}-${last}-${bytes.length}`,
    count,
    first,
    last,
    blob: () => Promise.resolve(new Blob([bytes])),
    summary: () => Promise.resolve(summary),
  };
}

/** Which lines there are, for a snapshot and for a search. The catalog only says where to look for a number. */
async function layoutIn(tx: Reading) {
  const [keys, catalog, tail] = await Promise.all([
    tx.objectStore('segments').getAllKeys(),
    tx.objectStore('catalog').getAll(),
    tx.objectStore('tail').getAll(),
  ]);
  return { keys, entries: new Map(catalog.map((entry) => [entry.key, entry])), tail };
}

/** A snapshot's lines, with each segment fetched only when it is wanted: a search starts again after every call. */
async function indexedChunks(): Promise<IndexedChunk[]> {
  const { keys, entries, tail } = await layoutIn((await database()).transaction([...JOURNAL_STORES]));
  const segments = await Promise.all(keys.map((key) => segmentChunk(key, entries.get(key))));
  return tail.length > 0 ? [...segments, tailChunk(tail)] : segments;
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

type Name = (typeof JOURNAL_STORES)[number];

interface Reading {
  objectStore<Each extends Name>(
    name: Each,
  ): Pick<IDBPObjectStore<Schema, Name[], Each>, 'get' | 'getAll' | 'getAllKeys' | 'count'>;
}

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

/** One transaction. Lines and their days are the segments' own. */
export async function snapshot(): Promise<OwnSnapshot> {
  const recovered = await readState();
  const tx = (await database()).transaction([...JOURNAL_STORES]);
  const [stored, state, { keys, entries, tail }, segments, hashes, texts, pending] = await Promise.all([
    readStored(tx, recovered),
    tx.objectStore('state').get('journal'),
    layoutIn(tx),
    tx.objectStore('segments').getAll(),
    tx.objectStore('policies').getAllKeys(),
    tx.objectStore('policies').getAll(),
    tx.objectStore('pending').getAll(),
  ]);
  const chunks: Chunk[] = [
    ...segments.map((segment, at) => {
      const { first, last } = entries.get(keys[at] ?? 0) ?? {};
      return { ...segment, key: keys[at], first, last };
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
  chunks: indexedChunks,
  snapshot,
  policyText,
  watch: (changed) => listen('journal', changed),
};
