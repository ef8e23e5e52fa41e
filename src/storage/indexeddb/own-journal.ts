import { sentCall } from '../../core/journal/record';
import { SUMMARY_VERSION, summarize, type Summary } from '../../journal/search/summary';
import { INDEX_VERSION, type TextIndex } from '../../journal/search/text-index';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { listen } from './changes';
import { type CatalogEntry, database, type TailRow } from './database';
import { storeSummary } from './derived';
import { policyText } from './policies';
import { bytesOf, groupRows } from './segments';
import type { Snapshot } from '../../core/journal/source';
import type { JournalSource, IndexedChunk } from '../../journal/search/source';

/** Empty if the segment has been removed since its key was read. */
export async function segmentBlob(key: number): Promise<Blob> {
  return (await (await database()).get('segments', key))?.blob ?? new Blob();
}

/** The stored summary. One that is absent or another release's is made anew, and kept if there is room. */
export async function segmentSummary(key: number): Promise<Summary> {
  const stored = await (await database()).get('summaries', key);
  if (stored?.version === SUMMARY_VERSION) return stored;
  const summary = summarize(new Uint8Array(await (await segmentBlob(key)).arrayBuffer()));
  storeSummary(key, summary).catch(() => undefined);
  return summary;
}

async function segmentIndex(key: number): Promise<TextIndex | undefined> {
  const stored = await (await database()).get('indexes', key);
  return stored?.version === INDEX_VERSION ? stored : undefined;
}

function segmentChunk({ key, count, first, last }: CatalogEntry): IndexedChunk {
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

async function indexedChunks(): Promise<IndexedChunk[]> {
  const tx = (await database()).transaction(['catalog', 'tail']);
  const [catalog, tail] = await Promise.all([tx.objectStore('catalog').getAll(), tx.objectStore('tail').getAll()]);
  return [...catalog.map(segmentChunk), ...(tail.length > 0 ? [tailChunk(tail)] : [])];
}

/** Made from the lines themselves, never from the catalog or the summaries, so that a check can rely on it. */
async function snapshot(): Promise<Snapshot> {
  const tx = (await database()).transaction(['state', 'segments', 'tail', 'policies', 'pending']);
  const [state, keys, segments, tail, hashes, texts, pending] = await Promise.all([
    tx.objectStore('state').get('journal'),
    tx.objectStore('segments').getAllKeys(),
    tx.objectStore('segments').getAll(),
    tx.objectStore('tail').getAll(),
    tx.objectStore('policies').getAllKeys(),
    tx.objectStore('policies').getAll(),
    tx.objectStore('pending').getAll(),
  ]);
  const chunks = [
    ...segments.map((segment, index) => ({ ...segment, key: keys[index] })),
    ...groupRows(tail).map(({ day, rows }) => ({ day, blob: new Blob([bytesOf(rows)]) })),
  ];
  return {
    chunks,
    chain: state?.chain ?? (chunks.length === 0 ? EMPTY_CHAIN : undefined),
    policies: new Map(hashes.map((hash, index) => [hash, texts[index] ?? ''])),
    underWay: pending.flatMap(({ draft }) => sentCall(draft) ?? []),
  };
}

/** The journal that this studio records to. */
export const ownJournal: JournalSource = {
  chunks: indexedChunks,
  snapshot,
  policyText,
  watch: (changed) => listen('journal', changed),
};
