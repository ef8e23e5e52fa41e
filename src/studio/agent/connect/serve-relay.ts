// This tab's end of the relay. Every tab of the paired browser connects, and the relay chooses the one that serves.
import { hex } from '@scure/base';
import { type FromTab, PROBE_PATH, TAB_PATH, type ToTab } from '../../../client/relay-frames';
import { lastingWorker } from '../../../jobs/threads';
import { reportProblem } from '../../shell/problems';
import { answerMessage } from './answer-message';
import { pairing, useRelay } from './relay-store';

/** Longer than a caller goes on repeating its ask while the relay restarts. */
const CALLER_GONE_MS = 6000;
const RELAY_STOPPED = 'The relay stopped, so the agent could not be given an answer.';
const REPLACED = 'Another browser was paired with the relay, and took this call over.';

// Started now: its script cannot be fetched once the relay has stopped.
const finder = lastingWorker('timer');
let finding = false;
let socket: WebSocket | undefined;
/** The secret of a pairing link, until the relay has accepted or refused it. */
let link: string | undefined;

// Without these the relay needs some seconds to learn of a freeze.
document.addEventListener('freeze', () => send(socket, { type: 'frozen' }));
document.addEventListener('resume', () => send(socket, { type: 'awake' }));

function send(to: WebSocket | undefined, frame: FromTab): void {
  if (to?.readyState === WebSocket.OPEN) to.send(JSON.stringify(frame));
}

const newKey = () => hex.encode(crypto.getRandomValues(new Uint8Array(32)));

/** Connects, unless it has already, and again whenever the relay comes back. */
export async function serveRelay(linkSecret?: string): Promise<void> {
  if (linkSecret !== undefined) {
    await pairing.update((stored) => ({ ...stored, key: stored.key ?? newKey() }));
    link = linkSecret || 'empty';
    socket?.close();
  }
  connect();
}

function connect(): void {
  const { key, paired } = pairing.get();
  if (socket || key === undefined || (!paired && link === undefined)) return;
  const offered = link;
  const opened = new WebSocket(`ws://${location.host}${TAB_PATH}`, offered === undefined ? [key] : [key, offered]);
  const asks = new Map<number, AbortController>();
  socket = opened;

  opened.addEventListener('message', ({ data }: MessageEvent<string>) => {
    const frame = JSON.parse(data) as ToTab;
    if (frame.type === 'ping') send(opened, { type: 'awake' });
    else if (frame.type === 'gone') asks.get(frame.n)?.abort(frame.why);
    else if (frame.type === 'welcome' || frame.type === 'unpaired') {
      if (link === offered) link = undefined;
      if (frame.type === 'unpaired') asks.forEach((gone) => gone.abort(REPLACED));
      notePairing(frame, offered !== undefined).catch(reportProblem);
    } else {
      const gone = new AbortController();
      asks.set(frame.n, gone);
      const path = { gone: gone.signal, isOpen: () => opened.readyState === WebSocket.OPEN };
      void answerMessage(frame, { via: 'relay', time: frame.time }, path).then((body) => {
        asks.delete(frame.n);
        send(opened, { type: 'answer', n: frame.n, body });
      });
    }
  });

  opened.addEventListener('close', () => {
    socket = undefined;
    useRelay.setState({ connected: false });
    setTimeout(() => asks.forEach((gone) => gone.abort(RELAY_STOPPED)), CALLER_GONE_MS);
    connectWhenBack().catch(() => reportProblem('Reload this tab: it will not find the relay after a restart.'));
  });
}

async function connectWhenBack(): Promise<void> {
  if (finding) return;
  finding = true;
  // A browser delays a WebSocket after each one that failed, so the looking is done with fetch.
  await finder.untilAnswers(new URL(PROBE_PATH, location.href).href);
  finding = false;
  connect();
}

function notePairing(frame: Extract<ToTab, { type: 'welcome' | 'unpaired' }>, byLink: boolean): Promise<void> {
  const connected = frame.type === 'welcome';
  useRelay.setState({ connected, linkRefused: byLink && !connected });
  return pairing.update((stored) =>
    frame.type === 'welcome'
      ? { key: stored.key, paired: true, installation: frame.installation }
      : { ...stored, paired: false, replacedAt: stored.paired ? frame.pairedAt : stored.replacedAt },
  );
}
