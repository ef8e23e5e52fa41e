// Gemini CLI's sessions, as one document or as lines, and its `stream-json`. Also the contents of the Gemini API, which
// is how it saves a chat.
import { isObject, type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import type { Request, Result } from '../call';
import type { LogFormat, MessageFormat } from '../format';
import { asFullPath, asId, asObject, asText, asTime, wordsOf } from '../members';
import type { Run } from '../transcript';
import { reportUnread } from '../unknown-shapes';

const NAME = 'gemini-cli';
const EXIT_CODE = /^(?:Exit Code: -?[1-9]\d*|Signal: (?!0\n)\w+)\n(?:[\w ]+: .*\n){0,3}Process Group PGID/m;

/** A command that ran is a success to Gemini CLI, whatever its exit code. */
function resultOf(response: Json | undefined, time?: number): Result {
  const { output, error } = asObject(response);
  const failed = error !== undefined || EXIT_CODE.test(asText(output) ?? '');
  return { status: failed ? 'error' : 'ok', answer: response, time };
}

export const geminiApi: MessageFormat = {
  name: 'gemini',
  title: 'Gemini',
  read(message, run, time) {
    for (const part of objectsIn(message.parts)) {
      const [call, result] = [part.functionCall ?? part.function_call, part.functionResponse ?? part.function_response];
      if (isObject(call))
        run.call(this.name, { id: asId(call.id), operation: asText(call.name), arguments: call.args, time });
      if (isObject(result)) run.result(asId(result.id), resultOf(result.response, time), asText(result.name));
    }
    return false;
  },
};

/** An MCP tool is named `mcp_SERVER_TOOL`, and a session puts the tool's name before the call's id. */
function toolOf(name: Json | undefined, id: Json | undefined, shown?: Json): Request {
  const text = asText(name) ?? '';
  const [, tool, server] = /^(\S+) \((.+) MCP Server\)$/.exec(asText(shown) ?? '') ?? [];
  const [, prefix, rest] = /^mcp_([^_]+)_(.+)/.exec(text) ?? [];
  return {
    id: asId(id)?.replace(`${text}__`, ''),
    operation: tool ?? rest ?? asText(name),
    service: server ?? prefix ?? 'gemini',
  };
}

const PROJECT = /(?:Workspace Directories:\*\*\n +- |I'm currently working in the directory: )(.+)/;
const ENDED: (Json | undefined)[] = ['success', 'error', 'cancelled'];

export const geminiCli: LogFormat = {
  name: NAME,
  title: 'Gemini CLI',
  agent: 'gemini',
  open(transcript) {
    let run: Run | undefined;
    // A message is written again each time that one of its calls changes.
    const ended = new Set<string>();
    const heard = new Set<Json | undefined>();
    let turn: Json | undefined;
    let isSubagent = false;

    function readMessage(message: JsonObject, session: Run): void {
      const isUsers = message.type === 'user';
      const cwd = session.setting.cwd ?? (isUsers ? PROJECT.exec(wordsOf(message.content))?.[1] : undefined);
      session.setting = { cwd, labels: { model: asText(message.model) } };
      if (isUsers && !isSubagent && !heard.has(message.id)) session.request(message.displayContent ?? message.content);
      if (isUsers && message.id !== undefined) heard.add(message.id);
      if (message.type === 'gemini' && message.id !== turn) session.moveOn();
      if (message.type === 'gemini') turn = message.id;
      else if (!('toolCalls' in message)) reportUnread(transcript, message);
      for (const call of objectsIn(message.toolCalls)) {
        const request = {
          ...toolOf(call.name, call.id, call.displayName),
          arguments: call.args,
          time: asTime(message.timestamp),
          workdir: asFullPath(asObject(call.args).dir_path),
          bySubagent: isSubagent,
        };
        const key = JSON.stringify([message.id, call.id]);
        if (ended.has(key)) continue;
        if (!session.waitingCall(request.id)) session.call(NAME, request);
        if (!ENDED.includes(call.status)) continue;
        if (request.id !== undefined) ended.add(key);
        const response = asObject(objectsIn(call.result)[0]?.functionResponse).response ?? call.result ?? undefined;
        const result = resultOf(response, asTime(call.timestamp));
        session.result(request.id, call.status === 'success' ? result : { ...result, status: 'error' });
      }
    }

    function readEvent(event: JsonObject, session: Run): void {
      const time = asTime(event.timestamp);
      if (event.type === 'tool_use')
        session.call(NAME, { ...toolOf(event.tool_name, event.tool_id), arguments: event.parameters, time });
      else {
        const id = asId(event.tool_id)?.replace(/^.+?__/, '');
        session.result(id, {
          status: event.status === 'success' ? 'ok' : 'error',
          answer: event.error ?? event.output,
          time,
        });
      }
    }

    return (entry) => {
      const { type } = entry;
      const id = asText('projectHash' in entry ? entry.sessionId : type === 'init' ? entry.session_id : undefined);
      if (id !== undefined) {
        run = transcript.run(id);
        isSubagent = entry.kind === 'subagent';
        run.setting = { ...run.setting, labels: { model: asText(entry.model) } };
      }
      const isEvent = 'tool_id' in entry && (type === 'tool_use' || type === 'tool_result');
      if (isEvent || type === 'gemini') run ??= transcript.newRun();
      if (!run) return false;
      const messages = objectsIn(id === undefined ? asObject(entry.$set).messages : entry.messages);
      if (isEvent) readEvent(entry, run);
      else if (type === 'message' && entry.role === 'user' && 'timestamp' in entry) run.request(entry.content);
      else if (id !== undefined || '$set' in entry) for (const message of messages) readMessage(message, run);
      else if ('id' in entry && 'timestamp' in entry && 'content' in entry && !('role' in entry))
        readMessage(entry, run);
      else return false;
      return true;
    };
  },
};
