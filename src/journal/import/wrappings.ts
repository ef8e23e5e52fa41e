// Finds the conversations in a file's values, however they are wrapped: a bare list of messages, a request or
// response body, a list of runs, one run a line, or one message a line.
import { isObject, type Json, type JsonObject, objectsIn } from '../../core/call/json';
import { formatNumber } from '../../core/call/wording';
import type { Setting } from './call';
import { LOG_FORMATS } from './formats';
import { stateItems } from './formats/openai-agents';
import { asId, asObject, asText } from './members';
import { isMessage, readMessage, timeOf } from './messages';
import { bodiesOf, modelOf } from './requests';
import type { Run, Transcript } from './transcript';
import { reportBeside, type Seen } from './unknown-shapes';

/** How many levels of other data may lie around a conversation. */
const MOST_WRAPPINGS = 6;
const RUN_IDS = ['conversation_id', 'conversationId', 'session_id', 'sessionId', 'thread_id', 'run_id', 'run'];
const LONGEST_LABEL = 200;

function messageList(value: Json | undefined): Json[] | undefined {
  return Array.isArray(value) && value.some(isMessage) ? value : undefined;
}

/** What was sent to a model, and what came back. */
interface Exchange {
  sent: Json[];
  answered: Json[];
}

function exchangeIn(body: JsonObject, depth = 0): Exchange {
  const { messages, traj, trajectory, input, contents, output, choices, candidates } = body;
  const sent = [messages, traj, trajectory, input, contents].find(messageList);
  const replies = [
    objectsIn(choices)[0]?.message,
    objectsIn(candidates)[0]?.content,
    body.message,
    asObject(output).message,
  ];
  const exchange = {
    sent: messageList(sent) ?? stateItems(body),
    answered: messageList(output) ?? replies.filter(isMessage),
  };
  const parts = [
    body.request,
    body.body,
    asObject(input).inputBodyJson,
    body.response,
    asObject(output).outputBodyJson,
  ];
  for (const part of depth > 2 ? [] : parts.filter(isObject)) {
    const inner = isMessage(part) ? { sent: [], answered: [part] } : exchangeIn(part, depth + 1);
    exchange.sent = exchange.sent.concat(inner.sent);
    exchange.answered = exchange.answered.concat(inner.answered);
  }
  return exchange;
}

function runIdOf(body: JsonObject): string | undefined {
  const named = [body, asObject(body.metadata)].flatMap((holder) => RUN_IDS.map((key) => asId(holder[key])));
  return named.find((id) => id !== undefined) ?? asText(body.conversation) ?? asText(asObject(body.conversation).id);
}

/** A response's `id` names only that response. */
const isResponse = (body: JsonObject) =>
  'choices' in body || 'output' in body || 'candidates' in body || body.role === 'assistant';
const ownIdOf = (body: JsonObject) => (isResponse(body) ? undefined : asText(body.id));

function settingOf(body: JsonObject, model = asText(body.model)): Setting {
  const metadata = asObject(body.metadata);
  const first = (...keys: string[]) =>
    keys.map((key) => asId(body[key] ?? metadata[key])).find((text) => text && text.length <= LONGEST_LABEL);
  return {
    cwd: asText(body.cwd ?? metadata.cwd),
    labels: { model, branch: first('branch', 'git_branch', 'gitBranch'), task: first('task_id', 'taskId', 'task') },
  };
}

/** Makes the reader of one file. It takes each top-level value, and says whether any format knew it. */
export function openWrappings(transcript: Transcript): (value: Json) => boolean {
  const logs = LOG_FORMATS.map((format) => format.open(transcript));
  const unnamed = transcript.newRun();
  const { found, shared } = transcript;
  const seen: Seen = new Map();
  let runs = 0;
  let last: Run | undefined;

  function readMessages(messages: Json[], run: Run, before = 0): void {
    const { place } = transcript;
    const where = place ?? `run ${formatNumber(before > 0 ? runs : ++runs)}`;
    for (const [index, message] of messages.entries()) {
      transcript.place = `${where}, message ${before + index + 1}`;
      seen.set(message, 'read');
      if (isObject(message)) readMessage(message, run);
      else transcript.problem('This is not a message, so it was left out.');
    }
    transcript.place = place;
  }

  function readRequest({ sent, answered }: Exchange, bodies: JsonObject[], entry: JsonObject): true {
    const run = transcript.newRun(bodies.map(runIdOf).find(Boolean), 'request');
    const response = bodies.findLast(isResponse) ?? {};
    const origin = asText(response.id ?? response.responseId ?? entry.requestId);
    const previous = bodies.map((body) => asText(body.previous_response_id)).find(Boolean);
    const mayBeNamed = Array.isArray(response.output) ? origin : undefined;
    const time = timeOf(response) ?? bodies.map(timeOf).find(Boolean);
    Object.assign(run, {
      title: ownIdOf(entry),
      length: sent.length + answered.length,
      setting: settingOf(entry, modelOf(bodies)),
    });
    shared.requests.link(run, previous, mayBeNamed);

    let from = found.length;
    run.nearTime = time;
    if (previous !== undefined) run.scope = `response ${previous}`;
    readMessages(sent, run);
    // The Responses API takes the user's one message as a plain text too.
    for (const { input } of sent.length === 0 ? bodies : []) run.request(asText(input));
    shared.requests.restoreWords(run, found.slice(from));

    from = found.length;
    run.origin = origin;
    if (mayBeNamed !== undefined) run.scope = `response ${mayBeNamed}`;
    if (answered.length > 0) readMessages(answered, run, sent.length);
    shared.requests.noteGiven(found.slice(from));
    return true;
  }

  function readRun(messages: Json[], wrapper: JsonObject): true {
    const run = transcript.newRun(runIdOf(wrapper) ?? ownIdOf(wrapper), 'list');
    run.setting = settingOf(wrapper);
    run.nearTime = timeOf(wrapper);
    readMessages(messages, run);
    // The last run of a file that is still being written may yet get its results.
    if (last) last.ended = true;
    last = run;
    return true;
  }

  function readLine(message: JsonObject, line: JsonObject): true {
    const id = runIdOf(line);
    const run = id === undefined ? unnamed : transcript.run(id);
    run.setting = settingOf(line, asText(message.model ?? line.model));
    seen.set(message, 'read');
    readMessage(message, run, timeOf(line));
    return true;
  }

  function read(value: Json, depth: number, wrapper: JsonObject = {}): boolean {
    if (typeof value !== 'object' || value === null || depth > MOST_WRAPPINGS) return false;
    if (Array.isArray(value)) {
      if (messageList(value)) return readRun(value, wrapper);
      // A file that is one list of envelopes reads as it would with one a line.
      return (
        value.filter((item) => (isObject(item) && depth === 0 ? readEntry(item) : read(item, depth + 1))).length > 0
      );
    }
    const isLogged = logs.some((log) => log(value));
    if (isLogged) seen.set(value, 'read');
    if (!isLogged && !readWrapper(value, depth)) return false;
    if (!seen.has(value)) seen.set(value, 'holds');
    return true;
  }

  function readWrapper(value: JsonObject, depth: number): boolean {
    // Deeper down, a lone message is more likely an example or a setting than a turn.
    const loose = depth > 0 ? undefined : [value, 'choices' in value ? null : value.message].find(isMessage);
    if (loose && !messageList(value.messages)) return readLine(loose, value);
    const exchange = exchangeIn(value);
    if (exchange.sent.length + exchange.answered.length > 0) {
      const bodies = bodiesOf(value);
      const isRequest =
        modelOf(bodies) !== undefined ||
        bodies.some((body) => 'contents' in body) ||
        (isObject(value.request) && isObject(value.response));
      return isRequest
        ? readRequest(exchange, bodies, value)
        : readRun([...exchange.sent, ...exchange.answered], value);
    }
    const members = Object.values(value).filter((member) => typeof member === 'object');
    return members.filter((member) => read(member, depth + 1, value)).length > 0;
  }

  function readEntry(value: Json): boolean {
    const from = found.length;
    const isKnown = read(value, 0);
    reportBeside(transcript, value, seen, found.slice(from));
    seen.set(value, 'read');
    return isKnown;
  }

  return (value) => {
    const isKnown = readEntry(value);
    seen.clear();
    return isKnown;
  };
}
