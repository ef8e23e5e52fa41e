// Codex's rollout files, which hold Responses items: in an envelope with a time or, in early releases, bare.
// Also the events of `codex exec --json`.
import { isObject, type Json, type JsonObject } from '../../../core/call/json';
import { shortened } from '../../../core/call/limits';
import type { LogFormat } from '../format';
import { asId, asObject, asText, asTime } from '../members';
import type { Run } from '../transcript';
import { reportUnread } from '../unknown-shapes';
import { itemResult } from './codex-outcomes';
import { NAME, Rollout } from './codex-rollout';
import { isCallItem } from './openai-responses';

const ENVELOPES = ['session_meta', 'response_item', 'event_msg', 'turn_context', 'compacted'];

/** An item of `exec --json` is told when it starts, and again when it ends. */
function readExecItem(item: JsonObject, run: Run, hasEnded: boolean): void {
  const { type, command, changes, query } = item;
  const given = new Map<Json | undefined, Json | undefined>([
    ['command_execution', { command: command ?? '' }],
    ['file_change', { changes: changes ?? [] }],
    ['web_search', { query: query ?? '' }],
    ['mcp_tool_call', item.arguments],
  ]);
  if (!given.has(type)) {
    reportUnread(run.transcript, item);
    return;
  }
  const request = { id: asId(item.id), operation: asText(item.tool ?? type), service: asText(item.server) ?? NAME };
  const call = run.waitingCall(request.id) ?? run.call(NAME, request);
  if (call) call.arguments = given.get(type);
  const result = hasEnded ? itemResult(item) : undefined;
  if (call && result) run.result(request.id, result);
}

/** A fork opens with a copy of its parent's lines, all stamped with the moment of the fork. */
interface Fork {
  id: string;
  parent: string;
  time: number;
  reported?: true;
}

const COPYING_MS = 5000;

/** Turns and sessions have UUIDs of version 7, which sort by when they were made. */
function isCopied({ payload, timestamp }: JsonObject, fork: Fork): boolean {
  const turn = asText(asObject(payload).turn_id);
  const isOwnTurn = turn !== undefined && turn.slice(0, 13) >= fork.id.slice(0, 13);
  return !isOwnTurn && Math.abs((asTime(timestamp) ?? NaN) - fork.time) < COPYING_MS;
}

export const codex: LogFormat = {
  name: NAME,
  title: 'Codex',
  agent: NAME,
  open(transcript) {
    let rollout = new Rollout(transcript.newRun());
    let isBare = false;
    let fork: Fork | undefined;

    function noteSetting({ cwd, model, git }: JsonObject): void {
      const { setting, parent, id } = rollout.run;
      const branch = asText(asObject(git).branch) ?? setting.labels?.branch;
      rollout.run.setting = {
        cwd: setting.cwd ?? asText(cwd),
        workdir: asText(cwd) ?? setting.workdir,
        labels: { model: asText(model) ?? setting.labels?.model, branch, subagent_id: parent && id },
      };
    }

    return (entry) => {
      const { type, payload } = entry;
      if (fork && isCopied(entry, fork)) {
        if (fork.reported || !isCallItem(asObject(payload))) return true;
        transcript.problem(
          `Calls copied from the session ${shortened(fork.parent, 80)} were left out. Its own file has them.`,
        );
        return (fork.reported = true);
      }
      fork = undefined;
      const isHeader = 'instructions' in entry && 'timestamp' in entry && !('model' in entry);
      const id = asText(type === 'session_meta' ? asObject(payload).id : isHeader ? entry.id : undefined);
      if (id !== undefined) {
        rollout = new Rollout(transcript.run(id));
        const { subagent } = asObject(asObject(payload).source);
        if (subagent) rollout.run.parent = asText(asObject(asObject(subagent).thread_spawn).parent_thread_id) ?? id;
        noteSetting(asObject(payload ?? entry));
        isBare = isHeader;
        const parent = asText(asObject(payload).forked_from_id);
        if (parent !== undefined) fork = { id, parent, time: asTime(entry.timestamp) ?? NaN };
      } else if (isObject(payload) && ENVELOPES.includes(asText(type) ?? '')) {
        if (type === 'response_item') rollout.readItem(payload, asTime(entry.timestamp));
        else if (type === 'turn_context') noteSetting(payload);
        else rollout.readEvent(payload, asTime(entry.timestamp));
      } else if (type === 'thread.started') rollout = new Rollout(transcript.run(asText(entry.thread_id) ?? NAME));
      else if (type === 'item.started' || type === 'item.completed')
        readExecItem(asObject(entry.item), rollout.run, type === 'item.completed');
      else if (isBare) rollout.readItem(entry);
      // Its other lines, such as its state, may quote the conversation.
      else if (isObject(payload) && 'ordinal' in entry) return true;
      else return /^(?:item|turn)\./.test(asText(type) ?? '');
      return true;
    };
  },
};
