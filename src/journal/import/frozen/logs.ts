// The calls that release 0.1 found in the logs of Claude Code, Codex and MCP. A reader says whether an entry was its own.
import { isObject, type Json, type JsonObject } from './json';
import { asId, asObject, asText, asTime, objectsIn } from './members';
import { blockRequest, isCallItem, isToolResult, isToolUse, itemRequest } from './messages';
import type { FoundCall, Run, Transcript } from './transcript';

const CLAUDE_LINES = ['summary', 'file-history-snapshot', 'queue-operation'];

export function claudeCode(transcript: Transcript): (entry: JsonObject) => boolean {
  const written = new Set<string>();
  const streaming = new Map<string, FoundCall>();
  const turns = new Map<Run, string | undefined>();
  let run = transcript.newRun();

  function use(block: JsonObject, entry: JsonObject, turn: string | undefined): void {
    const request = blockRequest(block, asTime(entry.timestamp));
    const streamed = JSON.stringify([request.id, run.id, turn]);
    const copied = JSON.stringify([request.id, entry.uuid, entry.timestamp]);
    const earlier = streaming.get(streamed);
    if (earlier?.streaming) earlier.arguments = request.arguments;
    if (written.has(streamed) || written.has(copied)) return;
    if (turn !== undefined) written.add(streamed);
    if (entry.uuid !== undefined) written.add(copied);
    const call = run.call(request);
    if (call && turn !== undefined) streaming.set(streamed, Object.assign(call, { streaming: true }));
  }

  return (entry) => {
    const { message, type } = entry;
    const session = asText(asObject(entry.forkedFrom).sessionId ?? entry.sessionId ?? entry.session_id);
    if ((type !== 'user' && type !== 'assistant') || !isObject(message)) {
      return CLAUDE_LINES.includes(asText(type) ?? '') || (session !== undefined && 'uuid' in entry && 'type' in entry);
    }
    if (session !== undefined) run = transcript.run(session);
    run.message(message);
    const blocks = objectsIn(message.content);
    const turn = asId(message.id ?? entry.uuid);
    const startsTurn = type === 'assistant' ? turns.get(run) !== turn : !blocks.some(isToolResult) && !entry.isMeta;
    if (startsTurn && !entry.parent_tool_use_id && (!entry.isSidechain || 'agentId' in entry)) {
      for (const call of streaming.values()) call.streaming = false;
      streaming.clear();
      turns.set(run, turn);
    }
    for (const block of blocks) {
      if (isToolUse(block)) use(block, entry, turn);
      else if (isToolResult(block)) {
        const id = asId(block.tool_use_id);
        const answered = [...streaming.values()].findLast(
          (call) => call.streaming && call.run === run && call.id === id,
        );
        if (answered) answered.streaming = false;
      }
    }
    return true;
  };
}

const CODEX_ENVELOPES = ['session_meta', 'response_item', 'event_msg', 'turn_context', 'compacted'];

function readExecItem(item: JsonObject, run: Run): void {
  const { type, command, changes, query } = item;
  const given = new Map<Json | undefined, Json | undefined>([
    ['command_execution', { command: command ?? '' }],
    ['file_change', { changes: changes ?? [] }],
    ['web_search', { query: query ?? '' }],
    ['mcp_tool_call', item.arguments],
  ]);
  if (given.has(type))
    run.call({ id: asId(item.id), operation: asText(item.tool ?? type), arguments: given.get(type) });
}

/** A fork opens with a copy of its parent's lines, all stamped with the moment of the fork. */
interface Fork {
  id: string;
  time: number;
}

const COPYING_MS = 5000;

/** Turns and sessions have UUIDs of version 7, which sort by when they were made. */
function isCopied({ payload, timestamp }: JsonObject, fork: Fork): boolean {
  const turn = asText(asObject(payload).turn_id);
  const isOwnTurn = turn !== undefined && turn.slice(0, 13) >= fork.id.slice(0, 13);
  return !isOwnTurn && Math.abs((asTime(timestamp) ?? NaN) - fork.time) < COPYING_MS;
}

export function codex(transcript: Transcript): (entry: JsonObject) => boolean {
  let run = transcript.newRun();
  let isBare = false;
  let fork: Fork | undefined;

  function readItem(item: JsonObject, time?: number): void {
    run.message(item);
    if (isCallItem(item)) run.call(itemRequest(item, time));
  }

  return (entry) => {
    const { type, payload } = entry;
    if (fork && isCopied(entry, fork)) return true;
    fork = undefined;
    const isHeader = 'instructions' in entry && 'timestamp' in entry && !('model' in entry);
    const id = asText(type === 'session_meta' ? asObject(payload).id : isHeader ? entry.id : undefined);
    if (id !== undefined) {
      run = transcript.run(id);
      isBare = isHeader;
      if (asText(asObject(payload).forked_from_id)) fork = { id, time: asTime(entry.timestamp) ?? NaN };
    } else if (isObject(payload) && CODEX_ENVELOPES.includes(asText(type) ?? '')) {
      if (type === 'response_item') readItem(payload, asTime(entry.timestamp));
    } else if (type === 'thread.started') run = transcript.run(asText(entry.thread_id) ?? 'codex');
    else if (type === 'item.completed') readExecItem(asObject(entry.item), run);
    else if (isBare) readItem(entry);
    else return /^(?:item|turn)\./.test(asText(type) ?? '');
    return true;
  };
}

const ENVELOPE_MEMBERS = ['request', 'response', 'message', 'data', 'payload', 'body'];

const isMessage = (value: JsonObject) => 'jsonrpc' in value || value.method === 'tools/call';

/** `1` and `"1"` are two ids. */
const rpcId = (id?: Json) => (typeof id === 'string' ? JSON.stringify(id) : asId(id));

function messagesIn(entry: JsonObject): JsonObject[] {
  if (isMessage(entry)) return [entry];
  return ENVELOPE_MEMBERS.flatMap((member) => objectsIn([entry[member] ?? null].flat())).filter(isMessage);
}

export function mcp(transcript: Transcript): (entry: JsonObject) => boolean {
  const runs = new Map<string | undefined, Run>();

  return (entry) => {
    const messages = messagesIn(entry);
    for (const { id, method, params } of messages) {
      const session = asId(entry.sessionId ?? entry.session_id);
      if (session === undefined && method === 'initialize') runs.delete(session);
      const run = runs.get(session) ?? transcript.newRun(session);
      runs.set(session, run);
      run.message(entry);
      if (method !== 'tools/call') continue;
      const time = asTime(entry.timestamp ?? entry.time ?? entry.ts);
      run.call({
        id: rpcId(id),
        operation: asText(asObject(params).name),
        arguments: asObject(params).arguments,
        time,
      });
    }
    return messages.length > 0;
  };
}
