// The way from a Node program to the studio: HTTP to the relay.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { toldThat, type Transport } from './messages.js';
import { leaveNote, noteOf } from './notes.js';
import { messageOf, type Send, transportOver, type Watch } from './transport.js';

/** How long a relay may take to come back. */
const RESTART_MS = 4000;
const RETRY_MS = 100;
const START_IT = 'Ask the user to run `okay-guard studio --relay` and to open the studio.';

interface RelayAddress {
  url: string;
  token: string;
}

/** For a caller whose numbers must keep more digits than a double has. */
interface JsonCodec {
  parse: (text: string) => unknown;
  stringify: (message: object) => string;
}

/** The absolute path of the folder that `--home` names. */
export const homeFolder = (home = '~/.okay-guard') => resolve(home.replace(/^~(?=$|[/\\])/, homedir));

export const relayFile = (home?: string) => join(homeFolder(home), 'relay.json');

/** Throws, with words for the agent, if the file is absent or is not one that a relay wrote. */
export function readRelayAddress(home?: string): RelayAddress {
  const file = relayFile(home);
  try {
    const { url, token } = JSON.parse(readFileSync(file, 'utf8').trim()) as Partial<RelayAddress>;
    if (typeof token === 'string' && url && /^http:\/\/127\.0\.0\.1:\d+\/?$/.test(url)) return { url, token };
  } catch {
    // The parser's own message could quote the token.
  }
  throw new Error(`okay-guard's relay is not set up: ${file} is absent or unreadable. ${START_IT}`);
}

/**
 * Node's HTTP clients take a tenth of a hook's time to start, and may be set to use a proxy, which must never see the
 * token. In HTTP/1.0 there is nothing to parse: the answer is all that follows the first blank line.
 */
export function post({ url, token }: RelayAddress, path: string, body: string, signal?: AbortSignal): Promise<string> {
  const { host, hostname, port } = new URL(url);
  const head = `POST ${path} HTTP/1.0\r\nhost: ${host}\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json`;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const socket = connect(Number(port || 80), hostname);
    // The socket's own `signal` option costs a hook half a millisecond.
    if (signal) signal.onabort = () => socket.destroy(new Error('it was given up'));
    socket
      .on('data', (chunk) => chunks.push(chunk))
      .on('error', reject)
      .on('end', () => {
        const text = Buffer.concat(chunks).toString();
        const blankLine = text.indexOf('\r\n\r\n');
        if (blankLine < 0) reject(new Error('it closed the connection'));
        else resolve(text.slice(blankLine + 4));
      })
      .write(`${head}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  });
}

/** For each message under way, the way to leave its note. A hook that is stopped ends its process with one open. */
const underWay = new Set<(reason: string) => void>();
process.on('exit', () => {
  for (const leave of underWay) leave('The agent’s process ended before it had an answer.');
});

function leavingNotes(home?: string): Watch {
  return (kind, id, message) => {
    const time = Date.now();
    const leave = (reason: string) =>
      leaveNote(homeFolder(home), {
        ...noteOf(kind, id, message, time),
        ...(kind === 'ask' && { reason, until: Date.now() }),
      });
    underWay.add(leave);
    return (unanswered) => {
      underWay.delete(leave);
      if (unanswered !== undefined) leave(toldThat(unanswered));
    };
  };
}

/**
 * Reads `relay.json` in `home` for each message, and repeats a message while the relay restarts. A message that no tab
 * answers leaves a note there.
 */
export function relayTransport(home?: string, json?: JsonCodec): Transport {
  const send: Send = async (kind, body, id, signal) => {
    const path = {
      ask: '/v1/calls',
      report: `/v1/calls/${encodeURIComponent(id)}/outcome`,
      request: '/v1/requests',
      end: '/v1/runs/end',
    }[kind];
    let lostAt: number | undefined;
    for (;;) {
      const address = readRelayAddress(home);
      const began = Date.now();
      let text: string;
      try {
        text = await post(address, path, body, signal);
      } catch (error) {
        // A connection that held for a while was to a working relay, so this is a new loss.
        if (lostAt === undefined || Date.now() - began > RESTART_MS) lostAt = Date.now();
        if (Date.now() - lostAt > RESTART_MS) {
          throw new Error(`okay-guard's relay at ${address.url} is not running (${messageOf(error)}). ${START_IT}`, {
            cause: error,
          });
        }
        await pause(RETRY_MS, undefined, { signal });
        continue;
      }
      try {
        return (json ?? JSON).parse(text) as unknown;
      } catch {
        return { error: `What answers at ${address.url} is not okay-guard's relay. ${START_IT}` };
      }
    }
  };
  return transportOver(send, json?.stringify, leavingNotes(home));
}
