import { unindexedSegments } from '../storage/indexeddb/derived';
import { isImporting } from '../storage/indexeddb/locks';
import { UNWATCHED } from './runner';
import { withWorker } from './threads';

/** Gives an index to each segment that has none, on one core of one tab. Until then, a search reads such a segment. */
export async function indexJournal(): Promise<void> {
  await navigator.locks.request('okay-guard:indexing', async () => {
    // A slow import is quiet between its batches, and needs every core.
    if (await isImporting()) return;
    const keys = await unindexedSegments();
    if (keys.length === 0) return;
    await withWorker('indexing', UNWATCHED, async (worker) => {
      for (const key of keys) await worker.indexSegment(key);
    });
  });
}
