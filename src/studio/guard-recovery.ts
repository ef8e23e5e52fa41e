// Seals the pending calls that no tab will finish, as soon as they are due.
import { type Guard } from '../core/guard/guard';
import { ClockLeap } from '../core/guard/journal-time';
import { abandonedAt, sealUnfinished } from '../core/guard/recovery';
import type { PendingCall } from '../core/guard/store';
import { coalesced } from '../storage/indexeddb/changes';
import { forgetOldEndedCalls } from '../storage/indexeddb/pending';
import { useRelay } from './agent/connect/relay-store';
import { usePending } from './pending-store';
import { reportProblem } from './shell/problems';
import { HOUR_MS, MINUTE_MS } from '../core/call/durations';

const RETRY_MS = 5000;

export function startRecovery(guard: Guard, ownTab: Promise<string>): void {
  const watched = new Set<string>();
  const opened = Date.now();
  let relayChanged = opened;
  /** An outcome may wait in a page, in the relay or on disk. A relay that is not running gets longer to come back. */
  const caughtUp = ({ draft }: PendingCall) =>
    draft.action.via === 'relay'
      ? relayChanged + (useRelay.getState().connected ? MINUTE_MS : HOUR_MS)
      : opened + MINUTE_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** A tab's lock is granted to another only once it has gone. */
  const watch = (tab: string) => {
    if (watched.has(tab)) return;
    watched.add(tab);
    void navigator.locks.request(tab, () => {
      usePending.setState(({ closedTabs }) => ({ closedTabs: { ...closedTabs, [tab]: Date.now() } }));
    });
  };

  const look = coalesced(async () => {
    watched.add(await ownTab);
    const { calls, closedTabs } = usePending.getState();
    for (const { owner } of calls) watch(owner);
    const dueIn = (call: PendingCall) => abandonedAt(call, closedTabs[call.owner], caughtUp(call)) - Date.now();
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
  usePending.subscribe(look);
  useRelay.subscribe(({ connected }, was) => {
    if (connected !== was.connected) relayChanged = Date.now();
    look();
  });
  look();

  const forget = () => void forgetOldEndedCalls().catch(reportProblem);
  setInterval(forget, HOUR_MS);
  forget();
}
