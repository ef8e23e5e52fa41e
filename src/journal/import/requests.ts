// A log of the requests to a model tells each conversation again and again: longer, trimmed, or by naming a response.
import type { JsonObject } from '../../core/call/json';
import type { FoundCall } from './call';
import { asObject, asText } from './members';
import { argumentsDigest, digest } from './once/digest';
import type { Run } from './transcript';

/** An entry of such a log, and the bodies in it. Bedrock's log has them under `input` and `output`. */
export function bodiesOf(entry: JsonObject): JsonObject[] {
  const { request, response, input, output } = entry;
  if (!request && !response && !entry.body && !entry.modelId) return [entry];
  const parts = [entry, asObject(request), asObject(response)].flatMap((part) => [part, asObject(part.body)]);
  return [...parts, asObject(asObject(input).inputBodyJson), asObject(asObject(output).outputBodyJson)];
}

export function modelOf(bodies: JsonObject[]): string | undefined {
  return bodies.map((body) => asText(body.model ?? body.modelId ?? body.modelVersion)).find(Boolean);
}

const digestOf = ({ id, operation, arguments: args }: FoundCall) => digest(id ?? '', argumentsDigest(operation, args));

/** What links the requests of one import. */
export class Requests {
  private readonly threads = new Map<string, Run['thread']>();
  /** What the user had said before each call that a response gave. */
  private readonly wordsBefore = new Map<number, number>();

  /** Puts a request in one thread with the response that it names, and with those that name its own. */
  link(run: Run, previous: string | undefined, own: string | undefined): void {
    const ids = [previous, own].filter((id) => id !== undefined);
    run.thread = ids.map((id) => this.threads.get(id)).find(Boolean) ?? run.thread;
    for (const id of ids) this.threads.set(id, run.thread);
  }

  noteGiven(calls: FoundCall[]): void {
    for (const call of calls) this.wordsBefore.set(digestOf(call), call.words);
  }

  /** A client may trim away what the user said. The calls that it repeats then take it from the response that gave them. */
  restoreWords(run: Run, repeated: FoundCall[]): void {
    for (const call of repeated) {
      if (call.words !== 0 && (this.wordsBefore.get(digestOf(call)) ?? call.words) !== call.words) call.doubtful = true;
    }
    const [first] = repeated;
    if (first?.words !== 0) return;
    const words = this.wordsBefore.get(digestOf(first)) ?? 0;
    for (const each of [run, ...repeated]) each.words ||= words;
  }
}
