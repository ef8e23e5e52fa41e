import { listen, NEW_JOURNAL } from '../../../storage/indexeddb/changes';
import { reportProblem } from '../../shell/problems';
import { type Followed, followed } from './followed';

/** Keeps importing from the followed folder, if there is one, until a new journal is started, which reloads the tab. */
export function startFollowing(): void {
  let current: { id?: string; stop: AbortController } | undefined;
  listen(NEW_JOURNAL, () => {
    // A round that waited for the new journal would import into it while the page unloads.
    current?.stop.abort();
    location.reload();
  });

  function changed(wanted: Followed | null): void {
    if (wanted?.id === current?.id) return;
    current?.stop.abort();
    const { stop } = (current = { id: wanted?.id, stop: new AbortController() });
    if (wanted) import('./follow').then(({ follow }) => follow(wanted, stop.signal)).catch(reportProblem);
  }

  followed.subscribe(changed);
  changed(followed.get());
}
