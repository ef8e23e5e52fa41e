import type { ClockLeap } from '../../core/guard/journal-time';
import { writeDurably } from './database';
import { withJournalLock } from './locks';
import { readState } from './state';

/** The user has said that the clock is right. */
export function acceptClock({ now }: ClockLeap): Promise<void> {
  return withJournalLock(async () => {
    const state = await readState();
    if (now <= (state.clock ?? '')) return;
    await writeDurably(['state'], (tx) => tx.objectStore('state').put({ ...state, clock: now }, 'journal'));
  });
}
