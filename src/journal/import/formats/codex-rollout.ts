// The items and events of one of Codex's rollouts.
import { takeArguments } from '../../../core/call/intake';
import type { Json, JsonObject } from '../../../core/call/json';
import type { FoundCall, Result } from '../call';
import { asFullPath, asId, asObject, asText, asTime } from '../members';
import type { Run } from '../transcript';
import { reportUnread, UNREAD } from '../unknown-shapes';
import { exitCodeInOutput, innerRequest, itemResult, NO_EXIT_CODE, runningAs, saysFailure } from './codex-outcomes';
import { hostedResultOf, idOf, isCallItem, isResultItem, requestOf, resultOf } from './openai-responses';

export const NAME = 'codex';
const TURN_ENDS = ['task_complete', 'turn_complete', 'turn_aborted'];

/** What older releases write where newer ones write `item_completed`. */
const CALL_ENDS = ['exec_command_end', 'mcp_tool_call_end', 'patch_apply_end'];
const COMMANDS = ['shell', 'shell_command', 'exec_command', 'local_shell', 'container.exec'];
const STILL_RUNNING = 'It was still running when the transcript last spoke of it.';
const LAUNCHED = 'It started a subagent, and does not say how that ended.';

export class Rollout {
  private justAnswered = false;
  /** How the last prompt came, while its copy has not. */
  private promptSource?: 'item' | 'event';
  /** The ids of the model's calls, and how those ended whose event came before their output. */
  private readonly called = new Map<string | undefined, 'ok' | 'error' | 'unknown' | undefined>();
  /** The commands that answered before they had ended, by the id that the model polls them with. */
  private readonly running = new Map<string, FoundCall>();

  constructor(readonly run: Run) {}

  readItem(item: JsonObject, time?: number): void {
    if (isResultItem(item)) this.readOutput(item, time);
    else if (isCallItem(item)) {
      if (this.justAnswered) this.moveOn();
      const request = requestOf(item, time);
      this.called.set(request.id, undefined);
      const service = request.service?.replace(/^mcp__|__$/g, '') ?? NAME;
      const workdir = asFullPath(argumentsIn(request.arguments).workdir);
      this.run.call(NAME, { ...request, service, workdir }, hostedResultOf(item));
    } else if (item.type === 'message') {
      this.moveOn();
      if (item.role === 'user') this.readPrompt(item.content, 'item');
      else if (item.role === 'assistant') this.promptSource = undefined;
    } else {
      reportUnread(this.run.transcript, item);
      return;
    }
    this.justAnswered = isResultItem(item);
  }

  readEvent(event: JsonObject, time?: number): void {
    const type = asText(event.type) ?? '';
    if (TURN_ENDS.includes(type)) {
      this.run.moveOn();
      for (const call of this.running.values()) call.passed = true;
    }
    if (type === 'user_message') this.readPrompt(event.message, 'event');
    if (asObject(event.item).type === 'UserMessage' && type === 'item_completed')
      this.readPrompt(asObject(event.item).content, 'event');
    if (type !== 'item_completed' && !CALL_ENDS.includes(type)) return;
    const item = asObject(event.item ?? event);
    const id = asId(item.call_id ?? item.id);
    const result = itemResult(item, time);
    if (this.called.has(id)) {
      if (result && this.run.waitingCall(id)?.soFar) this.run.result(id, result);
      else this.called.set(id, result?.status);
      return;
    }
    const inner = innerRequest(item);
    if (inner)
      this.run.call(
        NAME,
        { ...inner, service: inner.service ?? NAME, time: asTime(event.started_at_ms) ?? time },
        result,
      );
    else if (CALL_ENDS.includes(type)) this.run.transcript.problem(UNREAD);
    else reportUnread(this.run.transcript, item);
  }

  /** A prompt is written as an item for the model, and beside it as an event that has only what the user typed. */
  private readPrompt(content: Json | undefined, source: 'item' | 'event'): void {
    const requests = (this.run.thread.requests ??= []);
    const before = requests.length;
    this.run.request(content);
    if (requests.length === before) return;
    const isCopy = before > 0 && this.promptSource !== undefined && this.promptSource !== source;
    if (isCopy) requests.splice(source === 'event' ? -2 : -1, 1);
    this.promptSource = isCopy ? undefined : source;
  }

  private readOutput(item: JsonObject, time?: number): void {
    const id = idOf(item);
    const call = this.run.waitingCall(id);
    const result = resultOf(item, time);
    if (saysFailure(item.output) || this.called.get(id) === 'error') result.status = 'error';
    if (call?.operation === 'spawn_agent' && result.status === 'ok') {
      call.labels = { ...call.labels, launched: /"agent_id": ?"([\w-]+)"/.exec(asText(item.output) ?? '')?.[1] };
      Object.assign(result, { status: 'unknown', note: LAUNCHED });
    }
    const process = runningAs(item.output);
    const { session_id: session, cell_id: cell } = argumentsIn(call?.arguments);
    const polled = asId(session ?? cell);
    if (call && process !== undefined && polled === undefined && this.called.get(id) === undefined) {
      call.soFar = { ...result, status: 'unknown', note: STILL_RUNNING };
      this.running.set(process, call);
      return;
    }
    const hasEnding = result.status !== 'ok' || this.called.get(id) === 'ok' || exitCodeInOutput(item.output) === 0;
    const resultFor = ({ operation = '' }: Partial<FoundCall> = {}): Result =>
      hasEnding || !COMMANDS.includes(operation) ? result : { ...result, status: 'unknown', note: NO_EXIT_CODE };
    this.run.result(id, resultFor(call));
    const started = polled === undefined || process !== undefined ? undefined : this.running.get(polled);
    if (started && !started.result) this.run.result(started.id, resultFor(started));
  }

  /** A command that is still running is not left behind until its turn ends. */
  private moveOn(): void {
    const open = [...this.running.values()].filter(({ passed }) => !passed);
    this.run.moveOn();
    for (const call of open) call.passed = undefined;
    for (const [process, { result }] of this.running) if (result) this.running.delete(process);
  }
}

function argumentsIn(given: Json | undefined): JsonObject {
  if (typeof given === 'string' && !/"(?:workdir|session_id|cell_id)"/.test(given)) return {};
  return asObject(takeArguments(given ?? undefined).arguments);
}
