// Seals the pending calls that no tab will finish, as soon as they are due.
import { ClockLeap } from '../core/guard/journal-time';
import { abandonedAt, sealUnfinished } from '../core/guard/recovery';
import type { PendingCall } from '../core/guard/store';
import { coalesced, listen } from '../storage/indexeddb/changes';
import { forgetOldEndedCalls, pendingCalls } from '../storage/indexeddb/pending';
import { guard, guardDeps } from './guard';
import { useClosedTabs } from './pending-store';
import { reportProblem } from './shell/problems';

const RETRY_MS = 5000;
const HOUR_MS = 60 * 60_000;

export function startRecovery(): void {
  const watched = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** A tab's lock is granted to another only once it has gone. */
  const watch = (tab: string) => {
    if (watched.has(tab)) return;
    watched.add(tab);
    void navigator.locks.request(tab, () => {
      useClosedTabs.setState({ [tab]: Date.now() });
      look();
    });
  };

  const look = coalesced(async () => {
    watched.add(await guardDeps.tab());
    const calls = await pendingCalls();
    for (const { owner } of calls) watch(owner);
    const dueIn = (call: PendingCall) => abandonedAt(call, useClosedTabs.getState()[call.owner]) - Date.now();
    let next = calls.map(dueIn).reduce((soonest, ms) => (ms > 0 ? Math.min(soonest, ms) : soonest), HOUR_MS);
    try {
      await sealUnfinished(guard.sequencer, calls, (call) => dueIn(call) <= 0);
    } catch (error) {
      reportProblem(error);
      // Trying again would ask about the clock again.
      next = error instanceof ClockLeap ? HOUR_MS : RETRY_MS;
    }
    clearTimeout(timer);
    timer = setTimeout(look, next);
  }, 250);
  listen('pending', look);
  look();

  const forget = () => void forgetOldEndedCalls().catch(reportProblem);
  setInterval(forget, HOUR_MS);
  forget();
}
