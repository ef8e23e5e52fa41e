import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { PendingCall } from '../core/guard/store';
import { listenForCalls } from '../storage/indexeddb/changes';
import { oldestFirst, pendingAmong, pendingCalls } from '../storage/indexeddb/pending';

interface Pending {
  /** Every tab's calls that have been decided and have no record yet, oldest first. */
  calls: PendingCall[];
  loaded: boolean;
  /** The tabs that left pending calls behind, and when each was found to have gone. */
  closedTabs: Partial<Record<string, number>>;
}

export const usePending = create<Pending>(() => ({ calls: [], loaded: false, closedTabs: {} }));

/** Reads the pending calls once, and after that only those that change, so that a long queue slows no other call. */
export function followPending(): Promise<void> {
  const loaded = pendingCalls().then((calls) => usePending.setState({ calls, loaded: true }));
  listenForCalls(async (ids) => {
    await loaded;
    const [fresh, changed, { calls }] = [await pendingAmong(ids), new Set(ids), usePending.getState()];
    const kept = calls.filter(({ draft }) => !changed.has(draft.id));
    if (fresh.length > 0 || kept.length < calls.length)
      usePending.setState({ calls: oldestFirst([...kept, ...fresh]) });
  }, 50);
  return loaded;
}

/** Those that wait for a person. A question whose tab has closed cannot be approved until its agent asks again. */
export const waitingIn = ({ calls, closedTabs }: Pending): PendingCall[] =>
  calls.filter(({ stage, owner }) => stage === 'asking' && closedTabs[owner] === undefined);

export const useWaiting = (): PendingCall[] => usePending(useShallow(waitingIn));
