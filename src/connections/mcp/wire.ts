// The MCP client rounds long numbers, and rejects a whole result if one part of it is not as it expects. So the
// results of tools/call and tools/list pass through it as text inside an empty result, and are read afterwards.
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { restoreNumbers, stringifyExact } from '../../core/call/exact-json';
import { parseExact } from '../../core/call/intake';
import { isObject, type Json } from '../../core/call/json';

const WHOLE_RESULT = 'okay-guard/result';
const EMPTY_RESULT = { resultType: 'complete', content: [], tools: [], ttlMs: 0, cacheScope: 'private' };

/** The JSON text of the result that the server gave to a tools/call or tools/list. */
export function resultText({ _meta }: { _meta?: Record<string, unknown> }): string {
  const text = _meta?.[WHOLE_RESULT];
  if (typeof text !== 'string') throw new Error('The answer did not carry its request’s id.');
  return text;
}

/** A `fetch` for one connection's transport. */
export function losslessFetch(): (url: string | URL, init?: RequestInit) => Promise<Response> {
  const awaited = new Set<Json | undefined>();

  function protect(message: Json): Json {
    if (Array.isArray(message)) return message.map(protect);
    if (!isObject(message) || 'method' in message || !awaited.delete(message.id)) return message;
    const { result, error } = message;
    if (isObject(error)) return { ...message, error: { ...error, ...textOfData(error.data) } };
    if (result === undefined || (isObject(result) && (result.resultType ?? 'complete') !== 'complete')) return message;
    return { ...message, result: { ...EMPTY_RESULT, _meta: { [WHOLE_RESULT]: stringifyExact(result) } } };
  }

  function protectText(text: string): string {
    try {
      return stringifyExact(protect(parseExact(text)));
    } catch {
      // The client reports what is not JSON.
      return text;
    }
  }

  return async (url, init) => {
    const body = typeof init?.body === 'string' ? init.body : undefined;
    const { id, method } = JSON.parse(body ?? '{}') as { id?: Json; method?: string };
    if (method === 'tools/call' || method === 'tools/list') awaited.add(id);
    const response = await fetch(url, { ...init, body: body && restoreNumbers(body) });
    const type = response.headers.get('content-type')?.toLowerCase() ?? '';
    if (response.status !== 200 || !response.body) return response;
    if (type.startsWith('text/event-stream')) return new Response(mapEvents(response.body, protectText), response);
    return type.startsWith('application/json') ? new Response(protectText(await response.text()), response) : response;
  };
}

/** An error's `data` as an object that the client leaves alone. */
function textOfData(data: Json | undefined): { data?: Json } {
  return data === undefined ? {} : { data: { [WHOLE_RESULT]: stringifyExact(data) } };
}

/** The `data` that the server gave with an error. */
export function errorData(data: unknown): Json {
  const text = isObject(data) ? data[WHOLE_RESULT] : undefined;
  return typeof text === 'string' ? parseExact(text) : (data as Json);
}

function mapEvents(stream: NonNullable<Response['body']>, map: (data: string) => string): ReadableStream<Uint8Array> {
  let retry: number | undefined;
  const events = stream
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream({ onRetry: (ms) => (retry = ms) }));
  const written = events.pipeThrough(
    new TransformStream<{ id?: string; event?: string; data: string }, string>({
      transform({ id, event, data }, out) {
        const fields = Object.entries({ id, event, retry, data: map(data).replaceAll('\n', '\ndata: ') });
        out.enqueue(`${fields.map(([name, value]) => (value === undefined ? '' : `${name}: ${value}\n`)).join('')}\n`);
      },
    }),
  );
  return written.pipeThrough(new TextEncoderStream());
}
