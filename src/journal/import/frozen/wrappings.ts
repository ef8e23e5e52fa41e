// Where release 0.1 looked for conversations in a file's values.
import { isObject, type Json, type JsonObject } from './json';
import { claudeCode, codex, mcp } from './logs';
import { asId, asObject, asText, asTime, objectsIn } from './members';
import { isCallItem, isResultItem, requestsIn } from './messages';
import { isRequest, Requests } from './requests';
import { otlp } from './spans';
import type { Run, Transcript } from './transcript';

/** How many levels of other data may lie around a conversation. */
const MOST_WRAPPINGS = 6;
const RUN_IDS = ['conversation_id', 'conversationId', 'session_id', 'sessionId', 'thread_id', 'run_id', 'run'];

function isMessage(value: Json | undefined): value is JsonObject {
  if (!isObject(value)) return false;
  const speaks =
    typeof value.role === 'string' && ['content', 'tool_calls', 'function_call'].some((key) => key in value);
  return speaks || isCallItem(value) || isResultItem(value);
}

function messageList(value: Json | undefined): Json[] | undefined {
  return Array.isArray(value) && value.some(isMessage) ? value : undefined;
}

/** The messages of a body: what was sent, then what came back. */
function conversationIn(body: JsonObject, depth = 0): Json[] {
  const sent = [body.messages, body.traj, body.trajectory, body.input].find(messageList);
  const answered = messageList(body.output) ?? [objectsIn(body.choices)[0]?.message, body.message].filter(isMessage);
  const inner = depth > 2 ? [] : [body.request, body.body, body.response].filter(isObject);
  return [
    ...(messageList(sent) ?? []),
    ...answered,
    ...inner.flatMap((part) => (isMessage(part) ? [part as Json] : conversationIn(part, depth + 1))),
  ];
}

function runIdOf(body: JsonObject): string | undefined {
  const named = [body, asObject(body.metadata)].flatMap((holder) => RUN_IDS.map((key) => asId(holder[key])));
  const conversation = asText(body.conversation) ?? asText(asObject(body.conversation).id);
  // A response's `id` names only that response.
  const own = 'choices' in body || 'output' in body ? undefined : asText(body.id);
  return named.find((id) => id !== undefined) ?? conversation ?? own;
}

/** Makes the reader of one file. It takes each top-level value, and says whether any format knew it. */
export function openWrappings(transcript: Transcript): (value: Json) => boolean {
  const logs = [claudeCode, codex, mcp, otlp].map((open) => open(transcript));
  const unnamed = transcript.newRun();
  const requests = new Requests();

  function readMessage(message: JsonObject, run: Run): void {
    run.message(message);
    for (const request of requestsIn(message, asTime(message.timestamp ?? message.created_at))) run.call(request);
  }

  function readMessages(messages: Json[], run: Run): void {
    for (const message of objectsIn(messages)) readMessage(message, run);
  }

  function readRequest(messages: Json[], entry: JsonObject): true {
    const from = transcript.found.length;
    readMessages(messages, requests.runOf(entry, transcript.newRun(runIdOf(entry))));
    transcript.found.splice(
      from,
      requests.join(transcript.found.slice(from), messages, runIdOf({ ...entry, id: null })),
    );
    return true;
  }

  function readRun(messages: Json[], id: string | undefined): true {
    readMessages(messages, transcript.newRun(id));
    return true;
  }

  function read(value: Json, depth: number, id?: string): boolean {
    if (typeof value !== 'object' || value === null || depth > MOST_WRAPPINGS) return false;
    if (Array.isArray(value)) {
      if (messageList(value)) return readRun(value, id);
      // A file that is one list of envelopes reads as it would with one a line.
      return value.filter((item) => read(item, isObject(item) && depth === 0 ? 0 : depth + 1)).length > 0;
    }
    if (logs.some((log) => log(value))) return true;
    // Deeper down, a lone message is more likely an example or a setting than a turn.
    const loose = depth > 0 ? undefined : [value, 'choices' in value ? null : value.message].find(isMessage);
    if (loose && !messageList(value.messages)) {
      const own = runIdOf({ ...value, id: null });
      readMessage(loose, own === undefined ? unnamed : transcript.run(own));
      return true;
    }
    const messages = conversationIn(value);
    if (messages.length > 0) return isRequest(value) ? readRequest(messages, value) : readRun(messages, runIdOf(value));
    const members = Object.values(value).filter((member) => typeof member === 'object');
    return members.filter((member) => read(member, depth + 1, runIdOf(value))).length > 0;
  }

  return (value) => read(value, 0);
}
