// A log of MCP's JSON-RPC messages, bare or each in an envelope with a time. Each `initialize` starts a run.
import { isObject, type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import { jsonText } from '../../../core/journal/canonical';
import type { LogFormat } from '../format';
import { asId, asObject, asText, asTime } from '../members';
import type { FoundCall, Request, Result } from '../call';
import type { Run } from '../transcript';

const ENVELOPE_MEMBERS = ['request', 'response', 'message', 'data', 'payload', 'body'];

const isMessage = (value: JsonObject) => 'jsonrpc' in value || value.method === 'tools/call';

/** `1` and `"1"` are two ids. */
const rpcId = (id?: Json) => (typeof id === 'string' ? JSON.stringify(id) : asId(id));

function messagesIn(entry: JsonObject): JsonObject[] {
  if (isMessage(entry)) return [entry];
  return ENVELOPE_MEMBERS.flatMap((member) => objectsIn([entry[member] ?? null].flat())).filter(isMessage);
}

function resultOf({ result, error }: JsonObject, time?: number): Result {
  if (error) return { status: 'error', answer: error, time };
  const { isError, resultType } = asObject(result);
  const note = resultType === 'input_required' ? 'The server asked for more input before it would go on.' : undefined;
  return { status: isError === true ? 'error' : note ? 'unknown' : 'ok', answer: result, note, time };
}

interface Session {
  run: Run;
  server?: string;
  /** The methods of the other unanswered requests. Each side numbers its own, so an id may be in use twice. */
  others: Map<string | undefined, string>;
  /** The calls whose server asked for more input. The client sends such a call again, under a new id. */
  asking: FoundCall[];
}

function takeAsking({ asking }: Session, { operation, arguments: args }: Request): FoundCall | undefined {
  const at = asking.findIndex(
    (call) => call.operation === operation && jsonText(call.arguments ?? {}) === jsonText(args ?? {}),
  );
  return at < 0 ? undefined : asking.splice(at, 1)[0];
}

export const mcp: LogFormat = {
  name: 'mcp',
  title: 'MCP JSON-RPC',
  open(transcript) {
    const sessions = new Map<string | undefined, Session>();

    function sessionOf(id: string | undefined, restarts: boolean): Session {
      let session = sessions.get(id);
      if (session && (!restarts || id !== undefined)) return session;
      if (session) session.run.ended = true;
      sessions.set(id, (session = { run: transcript.newRun(id), others: new Map(), asking: [] }));
      return session;
    }

    const read = (message: JsonObject, entry: JsonObject) => {
      const method = asText(message.method);
      const session = sessionOf(asId(entry.sessionId ?? entry.session_id), method === 'initialize');
      const { run, others } = session;
      const id = rpcId(message.id);
      const params = asObject(message.params);
      const time = asTime(entry.timestamp ?? entry.time ?? entry.ts);
      if (method === 'tools/call') {
        others.delete(id);
        const service = session.server ?? asText(entry.server) ?? this.name;
        const liveId = asText(asObject(params._meta)['claudecode/toolUseId']) ?? '';
        const request = { id, operation: asText(params.name), arguments: params.arguments, service, time, liveId };
        const first = 'requestState' in params || 'inputResponses' in params ? takeAsking(session, request) : undefined;
        if (first && id !== undefined) transcript.shared.pairing.expect(first, id);
        else run.call(this.name, request);
      } else if (method === 'notifications/cancelled') {
        const cancelled = rpcId(params.requestId);
        if (!run.waitingCall(cancelled)) return;
        run.result(cancelled, { status: 'unknown', note: 'The client cancelled this call.' });
        others.set(cancelled, method);
      } else if (method !== undefined) {
        if (id !== undefined) others.set(id, method);
      } else {
        const { serverInfo, _meta, content, structuredContent, model } = asObject(message.result);
        const server = serverInfo ?? asObject(_meta)['io.modelcontextprotocol/serverInfo'];
        if (isObject(server)) session.server = asText(server.name);
        const isToolResult = (Array.isArray(content) || structuredContent !== undefined) && model === undefined;
        const call = run.waitingCall(id);
        const isOwn = call?.run === run;
        if (!(isToolResult && isOwn) && others.delete(id)) return;
        const result = resultOf(message, time);
        if (call && result.status === 'unknown') session.asking.push(Object.assign(call, { soFar: result }));
        else if (isToolResult || message.error || isOwn) run.result(id, result);
      }
    };

    return (entry) => {
      const messages = messagesIn(entry);
      for (const message of messages) read(message, entry);
      return messages.length > 0;
    };
  },
};
