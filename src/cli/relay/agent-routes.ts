// The routes that agents call. What a message means is for the tab to check.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Kind, MESSAGE_BYTES } from '../../client/messages';
import { isObject } from '../../core/call/json';
import { decodeUtf8 } from '../../core/text/decode';
import { unlessFailing } from '../hooks/unless-failing';
import { type Messages, refusalOfAsk } from './messages';

const STATUS: Partial<Record<string, number>> = {
  malformed: 400,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  unavailable: 503,
};

function routeOf(path: string): { kind: Kind | 'status'; id?: string } | undefined {
  if (path === '/v1/calls') return { kind: 'ask' };
  if (path === '/v1/runs/end') return { kind: 'end' };
  if (path === '/v1/requests') return { kind: 'request' };
  if (path === '/v1/status') return { kind: 'status' };
  const [, encoded] = /^\/v1\/calls\/([^/]+)\/outcome$/.exec(path) ?? [];
  return encoded === undefined ? undefined : unlessFailing(() => ({ kind: 'report', id: decodeURIComponent(encoded) }));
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

export function respond(response: ServerResponse, status: number, json: string): ServerResponse {
  response.statusCode = status;
  return response.setHeader('content-type', 'application/json').setHeader('cache-control', 'no-store').end(`${json}\n`);
}

/** Hands the message to the tab, whose answer becomes the response, or says why it does not. */
export async function serveAgent(
  { messages, isToken }: { messages: Messages; isToken: (offered?: string) => boolean },
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<ServerResponse> {
  const route = routeOf(path);
  const refuse = (status: number, refused: string, error: string) =>
    respond(
      response,
      status,
      route?.kind === 'ask' ? refusalOfAsk('', refused, error) : JSON.stringify({ refused, error }),
    );
  // A browser names the page behind every POST, and no other program has a reason to.
  if (request.headers.origin !== undefined) {
    return refuse(403, 'forbidden', 'A web page cannot use the relay. It reaches the studio with okay-guard/client.');
  }
  if (!isToken(/^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1])) {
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
  const body = decodeUtf8(bytes);
  if (body === undefined) return refuse(400, 'malformed', 'The message is not UTF-8.');
  const members = unlessFailing((): unknown => JSON.parse(body));
  if (!isObject(members)) return refuse(400, 'malformed', 'The message is not a JSON object.');

  const reply = (answer: string) => {
    const { refused = '' } = JSON.parse(answer) as { refused?: string };
    // A block is an ordinary answer to an ask, whatever its cause.
    respond(response, route.kind === 'ask' && refused !== 'malformed' ? 200 : (STATUS[refused] ?? 200), answer);
  };
  const incoming = { id: route.id ?? (typeof members.id === 'string' ? members.id : ''), body, members };
  if (route.kind === 'ask') response.on('close', messages.ask(incoming, reply));
  else if (route.kind === 'status') messages.probe(reply);
  else if (route.kind === 'request') {
    // The user's prompt waits for this answer, so it does not wait for a tab.
    messages.hold(incoming);
    respond(response, 202, JSON.stringify({ held: 1 }));
  } else messages.tell(route.kind, incoming, reply);
  return response;
}
