import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { PendingCall } from '../core/guard/store';
import { pendingCalls } from '../storage/indexeddb/pending';

/** Every tab's calls that have been decided and have no record yet, oldest first. */
export const usePending = create<{ calls: PendingCall[]; loaded: boolean }>(() => ({ calls: [], loaded: false }));

export async function loadPending(): Promise<void> {
  const calls = await pendingCalls();
  const was = usePending.getState();
  if (!was.loaded || calls.length + was.calls.length > 0) usePending.setState({ calls, loaded: true });
}

/** Those that wait for a person. */
export function useWaiting(): PendingCall[] {
  return usePending(useShallow(({ calls }) => calls.filter((call) => call.stage === 'asking')));
}

/** The tabs that left pending calls behind, and when each was found to have gone. */
export const useClosedTabs = create<Partial<Record<string, number>>>(() => ({}));
