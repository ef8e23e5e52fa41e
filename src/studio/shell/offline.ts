import { create } from 'zustand';

const LOOK_EVERY_MS = 60 * 60 * 1000;

/** `apply` is there once a newer version has been downloaded. */
export const useUpdate = create<{ apply?: () => void }>(() => ({}));

/** Keeps the site's files for use offline. A newer version is only ever offered: nothing reloads by itself. */
export function startOffline(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  // The studio works without it, as it must wherever service workers are turned off.
  register().catch(() => undefined);
}

async function register(): Promise<void> {
  const workers = navigator.serviceWorker;
  const registration = await workers.register('sw.js');
  let controlled = workers.controller !== null;
  let wanted = false;

  const apply = () => {
    wanted = true;
    if (registration.waiting) registration.waiting.postMessage({ type: 'SKIP_WAITING' });
    else location.reload();
  };
  const offer = () => {
    if (registration.waiting && registration.active) useUpdate.setState({ apply });
  };
  const watch = () => registration.installing?.addEventListener('statechange', offer);

  offer();
  watch();
  registration.addEventListener('updatefound', watch);
  workers.addEventListener('controllerchange', () => {
    if (wanted) location.reload();
    else if (controlled) useUpdate.setState({ apply });
    controlled = true;
  });
  setInterval(() => void registration.update().catch(() => undefined), LOOK_EVERY_MS);
}
