// Cursor: the `stream-json` of its command, and the transcripts that it keeps under `~/.cursor/projects`.
import { isObject, type JsonObject, objectsIn } from '../../../core/call/json';
import type { Request, Result } from '../call';
import type { LogFormat } from '../format';
import { asId, asObject, asText, asTime, isFailingCode, wordsOf } from '../members';
import { reportUnread } from '../unknown-shapes';
import { isToolUse, requestOf } from './anthropic-messages';

const NAME = 'cursor';
const NO_RESULTS: Result = { status: 'unknown', note: 'Cursor keeps no results in its transcripts.' };

/** The call is under a member that names its tool, such as `shellToolCall`. */
function toolIn(given: JsonObject): { request: Request; tool: JsonObject } {
  const [kind = '', value] =
    Object.entries(given).find(([key]) => key.endsWith('ToolCall') || key === 'function') ?? [];
  const tool = asObject(value);
  const args = asObject(tool.args);
  if (kind === 'function') return { tool, request: { operation: asText(tool.name), arguments: tool.arguments } };
  if (kind !== 'mcpToolCall') {
    return {
      tool,
      request: {
        operation: asText(kind.replace(/ToolCall$/, '')),
        arguments: args,
        workdir: asText(args.workingDirectory),
      },
    };
  }
  const service = asText(args.serverIdentifier ?? args.providerIdentifier);
  return { tool, request: { operation: asText(args.toolName ?? args.name), arguments: args.args, service } };
}

function resultOf({ result }: JsonObject, time?: number): Result {
  const { success } = asObject(result);
  const { exitCode, isError } = asObject(success);
  const failed = isObject(result) && (success === undefined || isFailingCode(exitCode) || isError === true);
  return { status: failed ? 'error' : 'ok', answer: success ?? result, time };
}

export const cursor: LogFormat = {
  name: NAME,
  title: 'Cursor',
  agent: NAME,
  open(transcript) {
    // Its transcripts name their session only in the file's name.
    const kept = transcript.newRun();
    const settings = new Map<string | undefined, JsonObject>();

    return (entry) => {
      const { type, subtype, message } = entry;
      const session = asText(entry.session_id);
      if (type === 'system' && subtype === 'init')
        settings.set(session, { cwd: entry.cwd ?? null, model: entry.model ?? null });
      if (type === 'tool_call' && isObject(entry.tool_call) && (subtype === 'started' || subtype === 'completed')) {
        const run = session === undefined ? kept : transcript.run(session);
        const { cwd, model } = settings.get(session) ?? {};
        const { request, tool } = toolIn(entry.tool_call);
        const id = asId(entry.call_id)?.split('\n')[0];
        const time = asTime(entry.timestamp_ms);
        run.setting = { cwd: asText(cwd), labels: { model: asText(model) } };
        if (!run.waitingCall(id)) run.call(NAME, { ...request, id, time, service: request.service ?? NAME });
        if (subtype === 'completed') run.result(id, resultOf(tool, time));
        return true;
      }
      if (type !== undefined || !isObject(message) || 'role' in message || !('content' in message)) return false;
      if (entry.role === 'user') {
        kept.hear(wordsOf(message.content));
        kept.request(message.content);
      }
      const uses = objectsIn(message.content).filter(isToolUse);
      for (const block of uses) kept.call(NAME, { ...requestOf(block), service: NAME }, NO_RESULTS);
      const isOwn = entry.role === 'user' || entry.role === 'assistant';
      if (isOwn) reportUnread(transcript, entry, uses.length);
      return isOwn;
    };
  },
};
