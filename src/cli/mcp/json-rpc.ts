// What `okay-guard mcp` reads in MCP's messages, and the answers that it gives itself.
import { isObject, type Json, type JsonObject, objectsIn } from '../../core/call/json';
import { mcpAnswer } from '../../core/call/mcp-answer';
import type { ReportMessage } from '../../core/remote/messages';

const META = 'io.modelcontextprotocol/';

const metaOf = (params: Json | undefined) => (isObject(params) && isObject(params._meta) ? params._meta : {});

/** Some servers read members in any letter case, and would take `Method` for `method`. */
function misspelt(object: JsonObject, names: string[]): string | undefined {
  return Object.keys(object).find((key) => !names.includes(key) && names.includes(key.toUpperCase().toLowerCase()));
}

/** Why a client's message must not reach the server, if so. `isOpen` is asked about the JSON of an id. */
export function problemWith(message: Json, isOpen: (id: string) => boolean): string | undefined {
  if (!isObject(message)) return 'a message is a JSON object.';
  const { id, method, params } = message;
  const isCall = method === 'tools/call';
  const wrong =
    misspelt(message, ['id', 'method', 'params']) ??
    (isCall && isObject(params) ? misspelt(params, ['name', 'arguments']) : undefined);
  if (wrong !== undefined) return `write "${wrong}" in lower case.`;
  if (method !== undefined && typeof method !== 'string') return 'a method is text.';
  if (method !== undefined && id !== undefined && isOpen(JSON.stringify(id)))
    return 'a call with that id is under way.';
  if (!isCall) return undefined;
  if (typeof id !== 'string' && typeof id !== 'number') return 'tools/call needs an id.';
  if (!isObject(params) || typeof params.name !== 'string') return "tools/call needs the tool's name.";
  return isObject(params.arguments ?? {}) ? undefined : "a tool's arguments are a JSON object.";
}

/** A client names itself in `initialize` or, from protocol 2026-07-28 on, in every request. */
export function clientNameIn(params: JsonObject): string | undefined {
  const info = params.clientInfo ?? metaOf(params)[`${META}clientInfo`];
  return isObject(info) && typeof info.name === 'string' && info.name !== '' ? info.name : undefined;
}

/** The names in a response to `tools/list`. */
export const toolNamesIn = ({ result }: JsonObject): string[] =>
  objectsIn(isObject(result) && result.tools).flatMap(({ name }) => (typeof name === 'string' ? name : []));

export function rpcError(id: Json, code: number, message: string): JsonObject {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** A tool's failure, and no protocol error, so that the model reads it. */
export function blockedResult({ id = null, params }: JsonObject, reason: string): JsonObject {
  const content = [{ type: 'text', text: `okay-guard did not allow this call. ${reason}` }];
  const typed = metaOf(params)[`${META}protocolVersion`] !== undefined;
  return { jsonrpc: '2.0', id, result: { content, isError: true, ...(typed && { resultType: 'complete' }) } };
}

/** What a response to `tools/call` says of the call. Undefined if the server wants more input first. */
export function outcomeOf({ result, error }: JsonObject): ReportMessage | undefined {
  if (!isObject(result)) {
    const timedOut = isObject(error) && error.code === -32001;
    return { status: timedOut ? 'unknown' : 'error', answer: error };
  }
  if (result.resultType === 'input_required') return undefined;
  if (result.resultType === 'task' || (isObject(result.task) && result.content === undefined)) {
    return { status: 'unknown', answer: result, note: 'The server went on with the call as a task.' };
  }
  return { status: result.isError === true ? 'error' : 'ok', answer: mcpAnswer(result) };
}
