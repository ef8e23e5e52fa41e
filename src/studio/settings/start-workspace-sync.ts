import { listen } from '../../storage/indexeddb/changes';
import { reportProblem } from '../shell/problems';
import { retention, workspace } from './workspace-store';
import { HOUR_MS } from '../../core/call/durations';

const SETTLED_MS = 5000;

const keeping = () => import('./workspace-sync');

/** Starts what looks after the journal. Its code is loaded only once there is something to do. */
export function startWorkspaceSync(): void {
  // Some browsers ask the user, so this waits until there is a record to keep, and never for the answer.
  const stop = listen('journal', () => {
    stop();
    navigator.storage.persist().catch(() => undefined);
  });

  const write = () => {
    if (workspace.get()) keeping().then(({ writeSoon }) => writeSoon(), reportProblem);
  };
  listen('journal', write);
  workspace.subscribe(write);
  write();

  const prune = () => {
    if (retention.get().keep !== undefined) keeping().then(({ pruneSoon }) => pruneSoon(), reportProblem);
  };
  retention.subscribe(prune);
  setInterval(prune, HOUR_MS);
  prune();

  setTimeout(() => {
    import('../../storage/indexeddb/staging').then(({ sweepStaging }) => sweepStaging(), reportError);
  }, SETTLED_MS);
}
