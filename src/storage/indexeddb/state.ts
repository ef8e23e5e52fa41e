import { parseRecord } from '../../core/journal/lines';
import { FIRST_STATE } from '../../core/journal/state';
import { database, type StoredState } from './database';

export const EMPTY_STATE: StoredState = { ...FIRST_STATE, tailLines: 0, tailBytes: 0 };

/**
 * The state to go on from. If the stored one is gone or behind the stored lines, which only damage can cause,
 * it goes on past the last line and every ticket in use, so that the journal can still be added to.
 */
export async function readState(): Promise<StoredState> {
  const tx = (await database()).transaction(['state', 'tail', 'segments', 'pending']);
  const [stored, lastRow] = await Promise.all([
    tx.objectStore('state').get('journal'),
    tx.objectStore('tail').openKeyCursor(null, 'prev'),
  ]);
  if (stored && (lastRow?.key ?? 0) <= stored.chain.head.seq) return stored;

  const [rows, lastSegment, pending] = await Promise.all([
    tx.objectStore('tail').getAll(),
    tx.objectStore('segments').openCursor(null, 'prev'),
    tx.objectStore('pending').getAll(),
  ]);
  const lines = [...((await lastSegment?.value.blob.text()) ?? '').split('\n'), ...rows.map((row) => row.line)];
  const records = lines.flatMap((line) => parseRecord(line) ?? []);
  const state = stored ?? EMPTY_STATE;
  let { ticket, clock } = state;
  let { head } = state.chain;
  for (const { seq, hash, time } of records) {
    if (seq > head.seq) [head, clock] = [{ seq, hash }, time];
  }
  for (const { decision, outcome } of [...records, ...pending.map(({ draft }) => draft)]) {
    ticket = Math.max(ticket, decision.seen, outcome.ticket ?? 0);
  }
  // A row that cannot be read still has its number.
  head = { ...head, seq: Math.max(head.seq, lastRow?.key ?? 0) };
  return { ...state, chain: { ...state.chain, head }, ticket, clock, tailLines: rows.length };
}
