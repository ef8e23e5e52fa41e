import { recordsIn } from '../../core/journal/lines';
import { bytesIn } from '../../core/journal/source';
import type { HistorySource } from '../../core/policy/history/source';
import { summarize } from '../../journal/search/summary';
import { database } from './database';
import { storeDerived } from './derived';
import { outlineDigest, outlineOf } from './segments';
import { EMPTY_STATE } from './state';

/** Empty if the segment has been removed since its key was read. */
const segmentBytes = async (key: number) =>
  bytesIn((await (await database()).get('segments', key))?.blob ?? new Blob());

/** The studio's own journal, as history reads it. */
export const ownHistory: HistorySource = {
  async read(after) {
    const tx = (await database()).transaction(['state', 'catalog', 'tail', 'pending']);
    const [state = EMPTY_STATE, segments, tail, pending] = await Promise.all([
      tx.objectStore('state').get('journal'),
      tx.objectStore('catalog').getAll(IDBKeyRange.lowerBound(after.segment, true)),
      tx.objectStore('tail').getAll(IDBKeyRange.lowerBound(after.seq, true)),
      tx.objectStore('pending').getAll(),
    ]);
    return { state, segments, tail, pending: pending.map(({ draft }) => draft) };
  },

  /** A summary is believed only while it gives the outline that the lines gave. Otherwise they are read. */
  async outline(key) {
    const db = await database();
    const [entry, stored] = await Promise.all([db.get('catalog', key), db.get('summaries', key)]);
    try {
      if (stored && outlineDigest(stored) === entry?.outline) return outlineOf(stored);
    } catch {
      // It is too damaged to have an outline.
    }
    const summary = summarize(await segmentBytes(key));
    if (entry) storeDerived(key, { entry: { ...entry, outline: outlineDigest(summary) } }).catch(() => undefined);
    return outlineOf(summary);
  },

  records: async (key) => recordsIn(await segmentBytes(key)),
};
