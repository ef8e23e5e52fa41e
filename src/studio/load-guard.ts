// The guard is a quarter of the studio's code, so a studio that has had no call does not load it.
import { messageOf } from '../core/call/wording';
import type { MakeCall } from '../core/guard/request';
import { listen } from '../storage/indexeddb/changes';
import { database } from '../storage/indexeddb/database';
import { useGuardState } from './guard-store';
import { reportProblem } from './shell/problems';

const loadGuard = () => import('./start-guard').then(({ startedGuard }) => startedGuard());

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
