// How release 0.1 joined the requests of a log into conversations.
import { type Json, type JsonObject, jsonText, takeArguments } from './json';
import { asObject, asText, objectsIn } from './members';
import type { FoundCall, Run } from './transcript';

/** How many conversations may be under way at once. */
const MOST_OPEN = 200;

interface Conversation {
  run: Run;
  calls: FoundCall[];
  messages: number;
  /** It was told more than once, so the same request again is a retry and not another run. */
  repeats: boolean;
}

/** The bodies in an entry of such a log. */
function bodiesOf(entry: JsonObject): JsonObject[] {
  return [entry, entry.request, entry.response].map(asObject).flatMap((part) => [part, asObject(part.body)]);
}

export const isRequest = (entry: JsonObject) => bodiesOf(entry).some(({ model }) => typeof model === 'string');

const keyOf = (call?: FoundCall) => call && jsonText([call.id ?? null, call.operation, takeArguments(call.arguments)]);

/** Only the words, since clients move cache marks from one request to the next. */
function taskOf(messages: Json[]): string {
  const content = objectsIn(messages).find(({ role }) => role === 'user')?.content;
  const words = objectsIn(content).map(({ text }) => asText(text));
  return asText(content) ?? words.join('');
}

/** Keeps the latest entries of a map. */
function remember<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.delete(key);
  map.set(key, value);
  const [oldest] = map;
  if (oldest && map.size > MOST_OPEN) map.delete(oldest[0]);
}

export class Requests {
  private readonly conversations = new Map<string, Conversation>();
  private readonly byResponse = new Map<string, Run>();

  /** The run of the response that a request names in place of repeating it, or else `fresh`. */
  runOf(entry: JsonObject, fresh: Run): Run {
    const bodies = bodiesOf(entry);
    const previous = bodies.map((body) => asText(body.previous_response_id)).find(Boolean);
    const run = (previous === undefined ? undefined : this.byResponse.get(previous)) ?? fresh;
    const own = asText(bodies.find((body) => 'output' in body)?.id);
    if (own !== undefined) remember(this.byResponse, own, run);
    return run;
  }

  /** Moves a request's calls to the conversation that it goes on with, and says how many of them that has already. */
  join(calls: FoundCall[], messages: Json[], id: string | undefined): number {
    const [first] = calls;
    if (!first) return 0;
    const key = JSON.stringify([id, taskOf(messages), keyOf(first)]);
    const known = this.conversations.get(key);
    const goesOn =
      known &&
      messages.length >= known.messages + (known.repeats ? 0 : 1) &&
      known.calls.every((call, at) => keyOf(call) === keyOf(calls[at]));
    const { run, calls: earlier } = goesOn ? known : { run: first.run, calls: [] as FoundCall[] };
    const all = calls.map((call, at) => Object.assign(earlier[at] ?? call, { run }));
    remember(this.conversations, key, { run, calls: all, messages: messages.length, repeats: !!goesOn });
    return earlier.length;
  }
}
