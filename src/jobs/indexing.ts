import { unindexedSegments } from '../storage/indexeddb/derived';
import type { IndexingWorker } from './indexing.worker';
import { UNWATCHED, withPool } from './pool';

const spawn = () => new Worker(new URL('./indexing.worker.ts', import.meta.url), { type: 'module' });

/** Gives an index to each segment that has none, on one core of one tab. Until then, a search reads such a segment. */
export async function indexJournal(): Promise<void> {
  await navigator.locks.request('okay-guard:indexing', async () => {
    const keys = await unindexedSegments();
    if (keys.length === 0) return;
    await withPool<IndexingWorker, undefined>(spawn, { signal: UNWATCHED.signal, most: 1 }, async (pool) => {
      for (const key of keys) await pool.workers[0]?.indexSegment(key);
    });
  });
}
