import type { JournalRecord } from '../../core/journal/record';
import { type LatestRequest, placeInRun, RequestFinder } from '../../journal/requests';
import type { IndexedChunk } from '../../journal/search/source';
import type { JobControl } from '../runner';
import { Listing } from './listing';
import { searchForRun } from './search';

/** A run's calls are read this many at a time, beginning with some that were sealed after the one in question. */
const PAGE = 200;

/** The request that led to a call, from the records of its run. */
export async function findRequestBefore(
  record: JournalRecord,
  chunks: IndexedChunk[],
  control: JobControl,
): Promise<LatestRequest | undefined> {
  const { run } = record.action;
  if (typeof run !== 'string') return undefined;
  const listing = new Listing(await searchForRun(run).run(chunks, control));
  const finder = new RequestFinder();
  for (let start = Math.max(0, (await listing.placeOf(record.seq)) - PAGE / 2); start < listing.count; start += PAGE) {
    control.signal.throwIfAborted();
    for (const entry of await listing.read(start, start + PAGE)) if (entry.record) finder.add(entry.record);
    const found = finder.before(placeInRun(record));
    if (found) return found;
  }
  return undefined;
}
