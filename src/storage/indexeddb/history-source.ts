import { EMPTY_CHAIN } from '../../core/journal/chain';
import { recordsIn } from '../../core/journal/lines';
import type { HistorySource } from '../../core/policy/history/source';
import { database } from './database';
import { segmentBlob, segmentSummary } from './own-journal';
import { RETENTION, type Retention } from './retention';

/** The studio's own journal, as history reads it. */
export const ownHistory: HistorySource = {
  async read(after) {
    const tx = (await database()).transaction(['state', 'catalog', 'tail', 'pending', 'settings']);
    const [stored, segments, tail, pending, retention] = await Promise.all([
      tx.objectStore('state').get('journal'),
      tx.objectStore('catalog').getAll(IDBKeyRange.lowerBound(after.segment, true)),
      tx.objectStore('tail').getAll(IDBKeyRange.lowerBound(after.seq, true)),
      tx.objectStore('pending').getAll(),
      tx.objectStore('settings').get(RETENTION) as Promise<Retention | undefined>,
    ]);
    const state = stored ?? { chain: EMPTY_CHAIN, ticket: 0 };
    const removal = retention?.last?.removal;
    const removedThrough = removal?.last === state.chain.start.seq - 1 ? removal.days.at(-1) : undefined;
    return { state, segments, tail, pending: pending.map(({ draft }) => draft), removedThrough };
  },

  async outline(key) {
    const { runs, operations, times } = await segmentSummary(key);
    const known = times.filter(Number.isFinite);
    return { runs, operations, from: Math.min(...known), to: Math.max(...known) };
  },

  records: async (key) => recordsIn(new Uint8Array(await (await segmentBlob(key)).arrayBuffer())),
};
