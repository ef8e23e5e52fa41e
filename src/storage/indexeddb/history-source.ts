import { recordsIn } from '../../core/journal/lines';
import type { HistorySource } from '../../core/policy/history/source';
import { database } from './database';
import { segmentBlob, segmentSummary } from './own-journal';
import { EMPTY_STATE } from './state';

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

  async outline(key) {
    const { runs, operations, times } = await segmentSummary(key);
    const known = times.filter(Number.isFinite);
    return { runs, operations, from: Math.min(...known), to: Math.max(...known) };
  },

  records: async (key) => recordsIn(new Uint8Array(await (await segmentBlob(key)).arrayBuffer())),
};
