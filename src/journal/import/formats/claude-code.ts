// Claude Code's session files, a subagent's among them, and its `--output-format stream-json`.
import { isObject, type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import { type FoundCall, isRandom, type Result } from '../call';
import type { LogFormat } from '../format';
import { asId, asObject, asText, asTime, wordsOf } from '../members';
import type { Run, Transcript } from '../transcript';
import { reportUnread } from '../unknown-shapes';
import { isToolResult, isToolUse, requestOf, resultOf } from './anthropic-messages';

const NAME = 'claude-code';
const OWN_LINES = ['api-request-blob', 'summary', 'file-history-snapshot', 'queue-operation', 'call-started'];
/** These lines quote calls that other lines tell. */
const QUOTING = /progress|summary|^(?:system|attachment|stream_event)$/;

const LAUNCHED = /^(?:Async agent launched|Command (?:running in|was manually) background)/;
const IN_BACKGROUND = 'It was started in the background, and the transcript does not say how it ended.';
const ENDINGS = new Map<Json | undefined, Result['status']>([
  ['completed', 'ok'],
  ['failed', 'error'],
  ['killed', 'error'],
  ['stopped', 'error'],
]);

const isTurn = ({ type, message }: JsonObject) => (type === 'user' || type === 'assistant') && isObject(message);
const isSubagents = (line: JsonObject) => Boolean(line.isSidechain) || Boolean(line.parent_tool_use_id);

/** A `progress` line holds a line of a subagent's, which may also have a file of its own. */
function subagentLineIn({ data, cwd, gitBranch, timestamp, parentToolUseID }: JsonObject): JsonObject | undefined {
  const { message, agentId } = asObject(data);
  if (!isObject(message) || !isTurn(message)) return undefined;
  const around = { cwd, gitBranch, timestamp, agentId, parent_tool_use_id: parentToolUseID };
  return { ...(around as JsonObject), ...message, isSidechain: true };
}

/** The reader of one file. */
class Session {
  // A message is written again as it streams, and a resumed session copies earlier lines.
  private readonly written = new Set<Json | undefined>();
  private readonly called = new Set<string | undefined>();
  private readonly streaming = new Map<string, FoundCall>();
  private readonly turns = new Map<Run, string | undefined>();
  private run: Run;

  constructor(private readonly transcript: Transcript) {
    this.run = transcript.newRun();
  }

  read(entry: JsonObject): boolean {
    const type = asText(entry.type) ?? '';
    // A line that a fork copied stays in the run that it came from, so its call keeps its id.
    const session = asText(asObject(entry.forkedFrom).sessionId ?? entry.sessionId ?? entry.session_id);
    const isOwn =
      isTurn(entry) || OWN_LINES.includes(type) || (session !== undefined && 'uuid' in entry && type !== '');
    if (session !== undefined && (isOwn || type === 'system')) {
      this.run = this.transcript.run(session);
      this.notePlace(entry);
    }
    // Its other lines keep its state, and some hold copies of messages.
    if (!isOwn) return type !== '' && this.run.id !== undefined && entry.sessionId === this.run.id;
    const inner = type === 'progress' ? subagentLineIn(entry) : undefined;
    const attachment = asObject(entry.attachment);
    if (inner) this.readBlocks(inner);
    else if (isTurn(entry)) this.readTurn(entry);
    else if (attachment.type === 'queued_command') this.readPrompt({ ...entry, ...attachment }, attachment.prompt);
    else if (entry.subtype === 'task_notification') this.endLaunch(asText(entry.tool_use_id), entry.status, entry);
    else if (!OWN_LINES.includes(type) && !QUOTING.test(type)) reportUnread(this.transcript, entry);
    return true;
  }

  /** A line's `cwd` follows `cd`, and a subagent begins wherever the shell is by then. */
  private notePlace(line: JsonObject): void {
    const { setting } = this.run;
    setting.workdir = asText(line.cwd) ?? setting.workdir;
    if (!isSubagents(line)) setting.cwd ??= setting.workdir;
  }

  private readTurn(line: JsonObject): void {
    const { run } = this;
    const { id, content } = asObject(line.message);
    const turn = asId(id ?? line.uuid);
    const isPrompt = line.type === 'user' && !objectsIn(content).some(isToolResult);
    const startsTurn = line.type === 'assistant' ? this.turns.get(run) !== turn : isPrompt && !line.isMeta;
    // A subagent works while the call that started it waits.
    if (startsTurn && !line.parent_tool_use_id && (!line.isSidechain || 'agentId' in line)) {
      run.moveOn();
      this.streaming.clear();
      this.turns.set(run, turn);
    }
    this.notePlace(line);
    if (isPrompt) this.readPrompt(line, content);
    this.readBlocks(line);
  }

  /** What came in the user's name, at the start of a turn or during one. */
  private readPrompt(line: JsonObject, content: Json | undefined): void {
    const notice = /<task-notification>[^]*?<tool-use-id>(.+?)<[^]*?<status>(\w+)</.exec(wordsOf(content));
    if (notice) this.endLaunch(notice[1], notice[2], line);
    const isUsers = (asObject(line.origin).kind ?? 'human') === 'human' && (line.commandMode ?? 'prompt') === 'prompt';
    if (!isUsers || isSubagents(line) || line.isMeta || line.isSynthetic || line.isCompactSummary) return;
    if (line.uuid === undefined || !this.written.has(line.uuid)) this.run.request(content);
    this.written.add(line.uuid);
  }

  private readBlocks(line: JsonObject): void {
    for (const block of objectsIn(asObject(line.message).content)) {
      const id = asId(block.tool_use_id);
      if (isToolUse(block)) this.readCall(block, line);
      else if (isToolResult(block) && (this.run.waitingCall(id) !== undefined || !this.called.has(id)))
        this.readResult(block, line);
      else reportUnread(this.transcript, block);
    }
  }

  private readCall(block: JsonObject, line: JsonObject): void {
    const { run, written } = this;
    const message = asObject(line.message);
    const turn = asId(message.id ?? line.uuid);
    const request = requestOf(block, asTime(line.timestamp));
    const streamed = JSON.stringify([request.id, run.id, turn]);
    const copied = JSON.stringify([request.id, line.uuid, line.timestamp]);
    const earlier = this.streaming.get(streamed);
    if (earlier && !earlier.result) earlier.arguments = request.arguments;
    if (written.has(streamed) || written.has(copied)) return;
    if (turn !== undefined) written.add(streamed);
    if (line.uuid !== undefined) written.add(copied);
    this.called.add(request.id);

    const subagent = asText(line.agentId ?? line.agent_id);
    const launchId = asText(line.parent_tool_use_id);
    noteLaunched(run.waitingCall(launchId), subagent ?? launchId);
    const call = run.call(NAME, {
      ...request,
      service: request.service ?? /^mcp__(.+?)__/.exec(request.operation ?? '')?.[1] ?? NAME,
      // A session that was resumed or forked repeats earlier calls under its own id.
      unique: isRandom(request.id) || undefined,
      bySubagent: isSubagents(line),
      labels: {
        model: asText(message.model),
        branch: asText(line.gitBranch),
        subagent,
        subagent_id: subagent ?? launchId,
      },
    });
    if (call && turn !== undefined) this.streaming.set(streamed, call);
  }

  private readResult(block: JsonObject, line: JsonObject): void {
    const id = asId(block.tool_use_id);
    const call = this.run.waitingCall(id);
    const result = resultOf(block, asTime(line.timestamp));
    const { agentId, status, backgroundTaskId } = asObject(line.toolUseResult ?? line.tool_use_result);
    const mayLaunch = ['Agent', 'Task', 'Bash'].includes(call?.operation ?? '');
    const text = mayLaunch ? wordsOf(block.content) : '';
    if (call?.operation !== 'Bash' && mayLaunch)
      noteLaunched(call, asText(agentId) ?? /^agentId: (\w+)/m.exec(text)?.[1]);
    const goesOn = status === 'async_launched' || backgroundTaskId !== undefined || LAUNCHED.test(text);
    if (!call || !goesOn || result.status === 'error') this.run.result(id, result);
    else
      Object.assign(call, { passed: true, soFar: { status: 'unknown', answer: result.answer, note: IN_BACKGROUND } });
  }

  /** A notice says how a subagent or a command in the background ended. */
  private endLaunch(id: string | undefined, ending: Json | undefined, line: JsonObject): void {
    const launch = this.run.waitingCall(id)?.soFar;
    const status = ENDINGS.get(ending);
    if (!launch || !status) return;
    const note = `It ran in the background, and Claude Code later reported it as ${asText(ending) ?? ''}.`;
    this.run.result(id, { status, answer: launch.answer, note, time: asTime(line.timestamp) });
  }
}

function noteLaunched(launch: FoundCall | undefined, subagent: string | undefined): void {
  if (launch && subagent !== undefined) launch.labels = { launched: subagent, ...launch.labels };
}

export const claudeCode: LogFormat = {
  name: NAME,
  title: 'Claude Code',
  agent: NAME,
  open(transcript) {
    const session = new Session(transcript);
    return (entry) => session.read(entry);
  },
};
