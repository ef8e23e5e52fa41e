// The relay passes messages between programs on this computer and the studio's tab. It decides nothing.
import type { IncomingMessage, RequestListener, Server } from 'node:http';
import { join } from 'node:path';
import { type WebSocket, WebSocketServer } from 'ws';
import { relayFile } from '../../client/relay';
import { type FromTab, PROBE_PATH, TAB_PATH, type ToTab } from '../../client/relay-frames';
import { messageOf } from '../../core/call/wording';
import { STUDIO_HOST } from '../address';
import { say, warn } from '../output';
import { respond, serveAgent } from './agent-routes';
import { describeInstallation } from './installation';
import { Messages } from './messages';
import { Pairing, publishAddress } from './secrets';
import { Switchboard, TICK_MS } from './switchboard';

const LOOK_FOR_NOTES_MS = 1000;

interface RelayOptions {
  port: number;
  /** An absolute path. */
  home: string;
  /** The package's folder. */
  root: string;
  /** Serves the studio's files. */
  files: RequestListener;
}

/** Takes over a server that is listening. Gives the lines to print. */
export function startRelay(server: Server, { port, home, root, files }: RelayOptions): string[] {
  const { origin, host } = new URL(`http://${STUDIO_HOST}:${port}`);
  const file = relayFile(home);
  const isToken = publishAddress(file, origin);
  const pairing = new Pairing(join(home, 'pairing.json'));
  const aboutLink = () => [
    pairing.pairedAt === undefined
      ? 'Open this link to pair your browser. It works once:'
      : 'To pair another browser in place of the one that is paired, open this link there:',
    `  ${origin}/#pair=${pairing.linkSecret}`,
  ];
  const switchboard = new Switchboard();
  setInterval(() => switchboard.tick(), TICK_MS).unref();
  const messages = new Messages(home, switchboard, (why) => {
    if (why === 'frozen') return `okay-guard's tab is frozen. Ask the user to switch to it, or to open ${origin}/.`;
    if (pairing.pairedAt !== undefined) return `No okay-guard tab is open. Ask the user to open ${origin}/.`;
    return `No browser is paired with okay-guard at ${origin}/. Ask the user to open the link that the relay printed.`;
  });

  setInterval(() => messages.handOverNotes(), LOOK_FOR_NOTES_MS).unref();

  const agents = { messages, isToken };
  // Any other name could be one that a web page has pointed at this computer.
  const hosts = [host, host.replace(STUDIO_HOST, 'localhost')];
  server.on('request', (request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    if (!hosts.includes(request.headers.host?.toLowerCase() ?? '')) {
      respond(response, 403, JSON.stringify({ refused: 'forbidden', error: `Use the address ${origin}/.` }));
    } else if (path === PROBE_PATH) response.writeHead(204, { 'cache-control': 'no-store' }).end();
    else if (path.startsWith('/v1/')) serveAgent(agents, path, request, response).catch(() => response.destroy());
    else files(request, response.setHeader('content-security-policy', "frame-ancestors 'none'"));
  });

  const installation = describeInstallation(root, home);
  const sockets = new WebSocketServer({ noServer: true, clientTracking: false });
  const dismissals = new Set<() => void>();

  function welcome(socket: WebSocket, request: IncomingMessage): void {
    const tab = { send: (frame: ToTab) => socket.send(JSON.stringify(frame)) };
    const leave = () => {
      dismissals.delete(dismiss);
      switchboard.leave(tab);
    };
    const dismiss = () => {
      leave();
      tab.send({ type: 'unpaired', pairedAt: pairing.pairedAt });
      socket.close();
    };
    const [key, linkSecret] = (request.headers['sec-websocket-protocol'] ?? '').split(/\s*,\s*/);
    const linkBefore = pairing.linkSecret;
    const admitted = pairing.admit(key, linkSecret);
    if (admitted === 'refused') {
      dismiss();
      return;
    }
    if (admitted === 'new') {
      for (const dismissOther of dismissals) dismissOther();
      void say(['A browser was paired.']);
    }
    if (pairing.linkSecret !== linkBefore) void say(aboutLink());
    dismissals.add(dismiss);
    socket.on('close', leave).on('message', (data: Buffer) => {
      try {
        switchboard.hear(tab, JSON.parse(data.toString()) as FromTab);
      } catch {
        socket.terminate();
      }
    });
    tab.send({ type: 'welcome', installation });
    switchboard.join(tab);
    messages.handOverNotes();
  }

  server.on('upgrade', (request: IncomingMessage, stream, head: Buffer) => {
    if (request.url !== TAB_PATH || request.headers.host !== host || request.headers.origin !== origin) {
      stream.on('error', () => stream.destroy()).end('HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n');
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      try {
        welcome(socket, request);
      } catch (error) {
        warn(`error: the pairing could not be stored: ${messageOf(error)}`);
        socket.terminate();
      }
    });
  });

  return [`The relay is on. Agents find it through ${file}`, ...aboutLink()];
}
