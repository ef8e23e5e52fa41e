// The calls that were blocked while no tab answered, until the user has read of them. The journal is the record.
import { callsInOutage, type JournalRecord } from '../../../core/journal/record';
import { createSetting } from '../../kit/setting';
import { inBatches } from './batches';

export interface Outage {
  calls: number;
  /** Those among them that have no record of their own. */
  unrecorded: number;
  /** When the first and the last were made. */
  from: string;
  to: string;
}

/** The notes of one outage share one write. */
const STORE_EVERY_MS = 250;

export const outage = createSetting<Outage | null>('journal:outage', null);

function joined(one: Outage | null, other: Outage): Outage {
  if (!one) return other;
  return {
    calls: one.calls + other.calls,
    unrecorded: one.unrecorded + other.unrecorded,
    from: one.from < other.from ? one.from : other.from,
    to: one.to > other.to ? one.to : other.to,
  };
}

const store = inBatches<Outage>((fresh) => outage.update((stored) => fresh.reduce(joined, stored)), STORE_EVERY_MS);

export function noteOutage(record: JournalRecord): void {
  const [calls, time] = [callsInOutage(record), record.action.time ?? record.time];
  if (calls > 0) store({ calls, unrecorded: record.outcome.outage === 'count' ? calls : 0, from: time, to: time });
}
