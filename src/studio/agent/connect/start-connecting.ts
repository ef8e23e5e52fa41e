// Loads the code that serves other programs, only once one of them may call.
import type { FromStudio } from '../../../client/window-frames';
import { reportProblem } from '../../shell/problems';
import { resumeSteps } from './kinds';
import { pairing } from './relay-store';

const serveRelay = (linkSecret?: string) =>
  void import('./serve-relay').then((relay) => relay.serveRelay(linkSecret)).catch(reportProblem);

function takePairingLink(): void {
  const secret = /^#pair=(\w*)/.exec(location.hash)?.[1];
  if (secret === undefined) return;
  history.replaceState(null, '', '#/agent');
  serveRelay(secret);
  void resumeSteps();
}

function servePages(): void {
  const session = crypto.randomUUID();
  const awake = (page: Window | null, origin: string) =>
    page?.postMessage({ okayGuard: 'awake', session } satisfies FromStudio, origin);
  addEventListener('message', (event: MessageEvent<{ okayGuard?: unknown } | null>) => {
    const kind = event.data?.okayGuard;
    // A file or a sandboxed frame has no origin that the user could accept.
    if (kind === undefined || event.origin === 'null') return;
    if (kind === 'ping') awake(event.source as Window | null, event.origin);
    else void import('./serve-pages').then((pages) => pages.hearPage(event)).catch(reportProblem);
  });
  awake(window.opener as Window | null, '*');
}

export function startConnecting(): void {
  // A page that embeds the studio could cover its buttons with others.
  if (window.top !== window) return;
  servePages();
  takePairingLink();
  addEventListener('hashchange', takePairingLink);
  if (pairing.get().paired) serveRelay();
  pairing.subscribe(({ paired }) => paired && serveRelay());
}
