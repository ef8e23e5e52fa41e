// How the studio gets a person's attention when they are looking elsewhere, and keeps it until calls have ended.
import { create } from 'zustand';
import { visibleLine } from '../../core/call/visible';
import type { Draft } from '../../core/journal/record';
import { useGuardState } from '../guard-store';
import { usePending, waitingIn } from '../pending-store';
import { navigate } from '../route';

const TITLE = 'okay-guard';

export const useNotifications = create<{ permission: NotificationPermission }>(() => ({
  permission: 'Notification' in window ? Notification.permission : 'denied',
}));

export async function askToNotify(): Promise<void> {
  useNotifications.setState({ permission: await Notification.requestPermission() });
}

/** Returns the way to take it down again. The tag makes several tabs' notifications of one call a single one. */
function notify({ id, action }: Draft): () => void {
  if (!('Notification' in window) || Notification.permission !== 'granted') return () => undefined;
  const title = 'A call is waiting for you';
  const options = { tag: id, body: visibleLine(`${action.agent} wants to call ${action.operation}`).slice(0, 200) };
  try {
    const shown = new Notification(title, options);
    shown.addEventListener('click', () => {
      window.focus();
      navigate({ tab: 'agent', question: id });
    });
    return () => shown.close();
  } catch {
    // Phones allow only a service worker to show one.
    const { ready } = navigator.serviceWorker;
    void ready.then((worker) => worker.showNotification(title, options));
    return () => void ready.then(async (worker) => (await worker.getNotifications({ tag: id }))[0]?.close());
  }
}

export function callForAttention(): void {
  const notified = new Map<string, () => void>();
  usePending.subscribe((pending) => {
    const waiting = new Map(waitingIn(pending).map(({ draft }) => [draft.id, draft]));
    document.title = waiting.size === 0 ? TITLE : `(${waiting.size}) Waiting for you · ${TITLE}`;
    for (const [id, takeDown] of notified) {
      if (waiting.has(id)) continue;
      takeDown();
      notified.delete(id);
    }
    for (const [id, draft] of waiting) if (!notified.has(id)) notified.set(id, notify(draft));
  });

  // Closing the tab now would leave `unknown` in place of an outcome that is known.
  addEventListener('beforeunload', (event) => {
    if (useGuardState.getState().unrecorded > 0) event.preventDefault();
  });
}
