// The routes that agents call. What a message means is for the tab to check.
import { isUtf8 } from 'node:buffer';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Kind, MESSAGE_BYTES } from '../../client/messages';
import { isObject, type JsonObject } from '../../core/call/json';
import { hasHash } from './home-files';
import { type Messages, refusalOfAsk } from './messages';

const STATUS: Partial<Record<string, number>> = {
  malformed: 400,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  unavailable: 503,
};

function routeOf(path: string): { kind: Kind | 'status'; id: string } | undefined {
  if (path === '/v1/calls') return { kind: 'ask', id: '' };
  if (path === '/v1/runs/end') return { kind: 'end', id: '' };
  if (path === '/v1/requests') return { kind: 'request', id: '' };
  if (path === '/v1/status') return { kind: 'status', id: '' };
  const id = /^\/v1\/calls\/([^/]+)\/outcome$/.exec(path)?.[1];
  try {
    return id === undefined ? undefined : { kind: 'report', id: decodeURIComponent(id) };
  } catch {
    return undefined;
  }
}

/** Undefined as soon as it is past the limit. The rest is read and dropped, so that the caller hears why. */
function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    if (Number(request.headers['content-length']) > MESSAGE_BYTES) resolve(undefined);
    request.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MESSAGE_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

function parseObject(text: string): JsonObject | undefined {
  try {
    const value = JSON.parse(text) as JsonObject;
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function respond(response: ServerResponse, status: number, json: string): void {
  response.statusCode = status;
  response.setHeader('content-type', 'application/json').setHeader('cache-control', 'no-store').end(`${json}\n`);
}

interface Relay {
  messages: Messages;
  tokenHash: string;
}

const refuse = (status: number, refused: string, error: string) => ({ status, refused, error });

export async function serveAgent(
  relay: Relay,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const route = routeOf(path);
  const refusal = await passOn(relay, route, request, response);
  if (!refusal) return;
  const { status, refused, error } = refusal;
  respond(
    response,
    status,
    route?.kind === 'ask' ? refusalOfAsk('', refused, error) : JSON.stringify({ refused, error }),
  );
}

/** Hands the message to the tab, whose answer becomes the response, or says why it does not. */
async function passOn(
  { messages, tokenHash }: Relay,
  route: ReturnType<typeof routeOf>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<ReturnType<typeof refuse> | undefined> {
  // A browser names the page behind every POST, and no other program has a reason to.
  if (request.headers.origin !== undefined) {
    return refuse(403, 'forbidden', 'A web page cannot use the relay. It reaches the studio with okay-guard/client.');
  }
  if (!hasHash(/^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1], tokenHash)) {
    response.setHeader('www-authenticate', 'Bearer');
    return refuse(401, 'forbidden', 'Send the header `Authorization: Bearer TOKEN`, with the token in relay.json.');
  }
  if (!route) return refuse(404, 'not-found', 'The routes are /v1/calls, /v1/calls/ID/outcome and /v1/runs/end.');
  if (request.method !== 'POST') {
    response.setHeader('allow', 'POST');
    return refuse(405, 'malformed', 'Send this message with POST.');
  }

  const bytes = await readBody(request);
  if (!bytes) return refuse(413, 'malformed', 'The message is larger than 16 MiB.');
  if (!isUtf8(bytes)) return refuse(400, 'malformed', 'The message is not UTF-8.');
  const body = new TextDecoder().decode(bytes);
  const message = parseObject(body);
  if (!message) return refuse(400, 'malformed', 'The message is not a JSON object.');

  const reply = (answer: string) => {
    const { refused = '' } = JSON.parse(answer) as { refused?: string };
    // A block is an ordinary answer to an ask, whatever its cause.
    respond(response, route.kind === 'ask' && refused !== 'malformed' ? 200 : (STATUS[refused] ?? 200), answer);
  };
  const id = route.kind !== 'report' && typeof message.id === 'string' ? message.id : route.id;
  const incoming = { id, body, members: message };
  if (route.kind === 'ask') response.on('close', messages.ask(incoming, reply));
  else if (route.kind === 'status') messages.probe(reply);
  else if (route.kind === 'request') {
    // The user's prompt waits for this answer, so it does not wait for a tab.
    messages.hold(incoming);
    respond(response, 202, JSON.stringify({ held: 1 }));
  } else messages.tell(route.kind, incoming, reply);
  return undefined;
}
