import type { JournalRecord } from '../journal/record';
import type { JournalState } from '../journal/state';
import type { PendingCall } from './store';

/** The state to go on from when the stored one is gone or behind: past the last records, and every ticket in use. */
export function recoveredState<State extends JournalState>(
  stored: State,
  lastRecords: JournalRecord[],
  pending: PendingCall[],
): State {
  let { ticket, clock } = stored;
  let { head } = stored.chain;
  for (const { seq, hash, time } of lastRecords) {
    if (seq > head.seq) [head, clock] = [{ seq, hash }, time];
  }
  for (const { decision, outcome } of [...lastRecords, ...pending.map(({ draft }) => draft)]) {
    ticket = Math.max(ticket, decision.seen, outcome.ticket ?? 0);
  }
  return { ...stored, chain: { ...stored.chain, head }, ticket, clock };
}
