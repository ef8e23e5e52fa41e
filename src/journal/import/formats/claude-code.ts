// Claude Code's session files, a subagent's among them, and its `--output-format stream-json`.
import { isObject, type JsonObject } from '../../../core/call/json';
import type { LogFormat } from '../format';
import { asId, asObject, asText, asTime, objectsIn } from '../members';
import { type FoundCall, isRandom, type Setting } from '../call';
import type { Run } from '../transcript';
import { reportUnread } from '../unknown-shapes';
import { isToolResult, isToolUse, requestOf, resultOf } from './anthropic-messages';

const OWN_LINES = ['summary', 'file-history-snapshot', 'queue-operation'];
/** These lines quote calls that other lines tell. */
const QUOTING = /progress|summary|^(?:system|attachment|stream_event)$/;

function settingOf(entry: JsonObject, message: JsonObject, before: Setting): Setting {
  const labels = { model: asText(message.model), branch: asText(entry.gitBranch), subagent: asText(entry.agentId) };
  return { cwd: asText(entry.cwd) ?? before.cwd, labels };
}

export const claudeCode: LogFormat = {
  name: 'claude-code',
  title: 'Claude Code',
  open(transcript) {
    // A message is written again as it streams, and a resumed session copies earlier lines.
    const written = new Set<string>();
    const called = new Set<string | undefined>();
    const streaming = new Map<string, FoundCall>();
    const turns = new Map<Run, string | undefined>();
    let run = transcript.newRun();

    const use = (block: JsonObject, entry: JsonObject, turn: string | undefined) => {
      const request = requestOf(block, asTime(entry.timestamp));
      const streamed = JSON.stringify([request.id, run.id, turn]);
      const copied = JSON.stringify([request.id, entry.uuid, entry.timestamp]);
      const earlier = streaming.get(streamed);
      if (earlier && !earlier.result) earlier.arguments = request.arguments;
      if (written.has(streamed) || written.has(copied)) return;
      if (turn !== undefined) written.add(streamed);
      if (entry.uuid !== undefined) written.add(copied);
      called.add(request.id);
      const server = /^mcp__(.+?)__/.exec(request.operation ?? '')?.[1];
      // A session that was resumed or forked repeats earlier calls under its own id.
      const unique = isRandom(request.id) || undefined;
      const call = run.call(this.name, { ...request, unique, service: request.service ?? server ?? this.name });
      if (call && turn !== undefined) streaming.set(streamed, call);
    };

    return (entry) => {
      const { message, type } = entry;
      // A line that a fork copied stays in the run that it came from, so its call keeps its id.
      const session = asText(asObject(entry.forkedFrom).sessionId ?? entry.sessionId ?? entry.session_id);
      if (type === 'system' && session !== undefined && 'cwd' in entry)
        transcript.run(session).setting = { cwd: asText(entry.cwd) };
      // `progress` lines repeat a subagent's messages, which have their own file.
      if ((type !== 'user' && type !== 'assistant') || !isObject(message)) {
        if (OWN_LINES.includes(asText(type) ?? '')) return true;
        const isOwn = session !== undefined && 'uuid' in entry && 'type' in entry;
        if (isOwn && !QUOTING.test(asText(type) ?? '')) reportUnread(transcript, entry);
        return isOwn;
      }
      if (session !== undefined) run = transcript.run(session);
      run.setting = settingOf(entry, message, run.setting);
      const blocks = objectsIn(message.content);
      const turn = asId(message.id ?? entry.uuid);
      const startsTurn = type === 'assistant' ? turns.get(run) !== turn : !blocks.some(isToolResult) && !entry.isMeta;
      // A subagent works while the call that started it waits.
      if (startsTurn && !entry.parent_tool_use_id && (!entry.isSidechain || 'agentId' in entry)) {
        run.moveOn();
        streaming.clear();
        turns.set(run, turn);
      }
      for (const block of blocks) {
        const id = asId(block.tool_use_id);
        if (isToolUse(block)) use(block, entry, turn);
        else if (isToolResult(block) && (run.waitingCall(id) !== undefined || !called.has(id))) {
          run.result(id, resultOf(block, asTime(entry.timestamp)));
        } else reportUnread(transcript, block);
      }
      return true;
    };
  },
};
