import type { Found, PendingCall } from '../../core/guard/store';
import { database, writeDurably } from './database';

/** How long a remote call's id is remembered once the call has its record. */
const ENDED_KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export function oldestFirst(calls: PendingCall[]): PendingCall[] {
  const madeAt = (call: PendingCall) => call.draft.action.time ?? '';
  return calls.sort((a, b) => (madeAt(a) < madeAt(b) ? -1 : madeAt(a) > madeAt(b) ? 1 : 0));
}

/** Every tab's calls that have no record yet, oldest first. */
export async function pendingCalls(): Promise<PendingCall[]> {
  return oldestFirst(await (await database()).getAll('pending'));
}

/** Those of these calls that are still pending. */
export async function pendingAmong(ids: string[]): Promise<PendingCall[]> {
  const { store } = (await database()).transaction('pending');
  return (await Promise.all(ids.map((id) => store.get(id)))).filter((call) => call !== undefined);
}

export async function findCalls(keys: string[]): Promise<Found[]> {
  if (keys.length === 0) return [];
  const tx = (await database()).transaction(['pending', 'ended']);
  const pending = tx.objectStore('pending');
  const find = async (key: string): Promise<Found> => {
    const own = await pending.get(key);
    if (own) return { pending: own };
    const [remote, endedCall] = await Promise.all([pending.index('remote').get(key), tx.objectStore('ended').get(key)]);
    return { pending: remote, endedCall };
  };
  return Promise.all(keys.map(find));
}

/** Age is measured by the journal's own time, so a clock that is wrong for a while forgets nothing. */
export async function forgetOldEndedCalls(): Promise<void> {
  const db = await database();
  const clock = (await db.get('state', 'journal'))?.clock;
  if (clock === undefined) return;
  const old = IDBKeyRange.upperBound(new Date(Date.parse(clock) - ENDED_KEPT_MS).toISOString());
  for (;;) {
    const keys = await db.getAllKeysFromIndex('ended', 'time', old, 500);
    if (keys.length === 0) return;
    await writeDurably(['ended'], (tx) => Promise.all(keys.map((key) => tx.store.delete(key))));
  }
}
