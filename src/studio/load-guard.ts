// The guard is a quarter of the studio's code, so a studio that has had no call does not load it.
import type { Approval } from '../core/approvals/approvals';
import { messageOf } from '../core/call/wording';
import type { MakeCall } from '../core/guard/request';
import { listen } from '../storage/indexeddb/changes';
import { database } from '../storage/indexeddb/database';
import { useGuardState } from './guard-store';
import { reportProblem } from './shell/problems';

const loadGuard = () => import('./guard').then(({ guard }) => guard);

export const makeCall: MakeCall = async (request, signal) => {
  useGuardState.setState(({ underWay }) => ({ underWay: underWay + 1 }));
  try {
    return await loadGuard().then(
      (guard) => guard.call(request, signal),
      (error: unknown) => ({
        status: 'not-sent',
        reason: `The call was not sent, because the studio could not load its guard. Reload the page. ${messageOf(error)}`,
      }),
    );
  } finally {
    useGuardState.setState(({ underWay }) => ({ underWay: underWay - 1 }));
  }
};

/** Ends the remembered approvals that `ends` picks, in every tab. */
export function endApprovals(ends: (approval: Approval) => boolean): void {
  loadGuard()
    .then((guard) => guard.endApprovals(ends))
    .catch(reportProblem);
}

/** For a run of one of the studio's own agents, whose names are never used twice. */
export function endRun(run: string | null | undefined): void {
  if (run) endApprovals((approval) => approval.run === run);
}

/** Starts the guard once any tab has a call, or now if there have been calls: one may have been left unfinished. */
export async function loadGuardWhenNeeded(): Promise<void> {
  const load = () => void loadGuard().catch(reportProblem);
  const stop = listen('pending', () => {
    stop();
    load();
  });
  const db = await database();
  if ((await db.count('state')) + (await db.count('pending')) > 0) load();
}
