import {
  InsufficientScopeError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import { hostOf, unreachable } from '../http/address';
import { textWithoutKey, withoutKey } from '../http/key';
import { isObject, type Json } from '../../core/call/json';
import { mcpAnswer } from '../../core/call/mcp-answer';
import { formatDuration, messageOf } from '../../core/call/wording';
import type { Reply } from '../../core/guard/service';
import { errorData } from './wire';

/** Stands in for the answer that a stream never brought. The code is outside the range that JSON-RPC reserves. */
export const STREAM_ENDED = { code: -47_500_001, message: 'The connection dropped' };

/** What the SDKs answer when a server gave up waiting for another, which may have gone on. */
const TIMED_OUT = -32_001;
const GAVE_UP = /^MCP error -3200(?:1: |0: Connection closed)/;
const GATEWAY_STATUSES = [502, 504];

const CORS =
  'it must allow this page’s origin and the request headers Content-Type, Authorization, Mcp-Protocol-Version, ' +
  'Mcp-Method, Mcp-Name, Mcp-Session-Id and Last-Event-ID, and expose Mcp-Session-Id';

const UNUSABLE_ANSWERS = [
  SdkErrorCode.InvalidResult,
  SdkErrorCode.UnsupportedResultType,
  SdkErrorCode.ClientHttpUnexpectedContent,
];

/** Why a server could not be used, and what to check. */
export function connectionProblem(error: unknown, { url, authorization }: { url: string; authorization: string }) {
  const host = hostOf(url);
  const cause = error instanceof SdkError && error.cause !== undefined ? error.cause : error;
  if (cause instanceof InsufficientScopeError) return textWithoutKey(scopeProblem(cause), authorization);
  if (cause instanceof TypeError) return unreachable(url, CORS);
  if (isTimeout(error)) return `No answer came in time. ${unreachable(url, CORS)}`;
  if (error instanceof SdkHttpError) return httpProblem(error.status, host, authorization);
  const said = textWithoutKey(messageOf(error), authorization).slice(0, 200);
  return `${host} did not answer as an MCP server does (${said}). Check the URL’s path, which is often /mcp.`;
}

function httpProblem(status: number, host: string, authorization: string): string {
  if (status === 0 || (status >= 300 && status < 400)) {
    return `${host} redirects to another address. Give that one instead; it may differ only by a closing slash.`;
  }
  const answered = `${host} answered HTTP ${status}.`;
  if (status === 401 || status === 403) {
    return authorization === ''
      ? `${answered} Give it an authorization header, and check that it accepts this page’s origin.`
      : `${answered} Check the authorization header: it is the whole value, such as “Bearer” and then the token.`;
  }
  if (status === 400) return `${answered} If it keeps sessions, its CORS headers must expose Mcp-Session-Id.`;
  if (status === 429 || status >= 500) return `${answered} Try again later, or look at the server’s log.`;
  return `${answered} Check the URL’s path, which is often /mcp, and that the server speaks Streamable HTTP.`;
}

function scopeProblem({ requiredScope }: InsufficientScopeError): string {
  const scope = requiredScope === undefined ? 'a scope that it needs' : `the scope “${requiredScope}”`;
  return `The server answered HTTP 403: the token lacks ${scope}. Give the service a header with a token that has it.`;
}

/** What came of a call that the server gave a result for. */
export function finishedCall(result: Json, authorization: string): Reply {
  const answer = withoutKey(mcpAnswer(result), authorization);
  if (!isObject(result) || result.isError !== true) return { status: 'ok', answer };
  return typeof answer === 'string' && GAVE_UP.test(answer) ? gaveUp(answer) : { status: 'error', answer };
}

/** What came of a call that left: `error` if the server said no, `unknown` if it may have gone ahead. */
export function failedCall(
  error: unknown,
  { signal, timeout, authorization }: { signal?: AbortSignal; timeout: number; authorization: string },
): Reply {
  if (signal?.aborted) return unknown('The call was cancelled after it was sent.');
  if (isTimeout(error)) return unknown(`The server gave no answer for ${formatDuration(timeout)}.`);
  if (error instanceof InsufficientScopeError) {
    return { status: 'error', note: textWithoutKey(scopeProblem(error), authorization) };
  }
  if (error instanceof ProtocolError && error.code !== STREAM_ENDED.code) {
    const { code, message, data } = error;
    const answer = withoutKey(
      { code, message, ...(data === undefined ? {} : { data: errorData(data) }) },
      authorization,
    );
    return code === TIMED_OUT || GAVE_UP.test(message) ? gaveUp(answer) : { status: 'error', answer };
  }
  if (error instanceof SdkHttpError) {
    const body = typeof error.data.text === 'string' ? error.data.text : '';
    const note = `The server answered HTTP ${error.status}.`;
    // A 5xx that is not the protocol's own may come from a proxy that gave up while the server went on.
    const refused = body.includes('"jsonrpc"') && !body.includes(String(TIMED_OUT));
    const mayHaveRun = GATEWAY_STATUSES.includes(error.status) || (error.status >= 500 && !refused);
    const reply: Reply = mayHaveRun ? unknown(note) : { status: 'error', note };
    return body === '' ? reply : { ...reply, answer: textWithoutKey(body, authorization) };
  }
  if (error instanceof SdkError && UNUSABLE_ANSWERS.includes(error.code)) {
    return { status: 'error', note: textWithoutKey(`The answer cannot be used: ${error.message}`, authorization) };
  }
  return unknown('The connection dropped before a whole answer came.');
}

function gaveUp(answer: Json): Reply {
  return { ...unknown('The server gave up waiting for the work to end.'), answer };
}

function unknown(why: string): Reply {
  return { status: 'unknown', note: `${why} It may have taken effect, so check before you make it again.` };
}

function isTimeout(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}
