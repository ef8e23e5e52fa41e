// Release 0.1 made an imported call's id from the masked calls of its run. This folder keeps its readers and its masker,
// cut down to what went into an id, so that the calls it imported are still recognised. Nothing here may change what it
// gives, or import anything from outside the folder. No new record takes such an id: it hashes secrets that were missed.
import { entriesOf } from './entries';
import { type JsonObject, jsonText, takeArguments } from './json';
import { maskValue } from './mask/mask-value';
import { type FoundCall, type Run, Transcript } from './transcript';
import { openWrappings } from './wrappings';

export interface ReleasedCall {
  /** The id that its record has, if release 0.1 imported it. */
  id: string;
  /** The transcript's own id for the call. */
  callId?: string;
  operation: string;
  arguments: JsonObject | string;
}

const BATCH = 1000;

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Names the calls of one file. Give it every call, in the file's order; it may be given many at once. */
class Identities {
  private readonly last = new WeakMap<Run, Promise<string>>();
  private readonly openings = new Map<string, number>();
  private numbering: Promise<unknown> = Promise.resolve();

  async of({ run, id: callId, operation, time, arguments: given }: FoundCall): Promise<ReleasedCall> {
    const args = takeArguments(given);
    const masked = jsonText([operation, maskValue(args), callId ?? null, time ?? null]);
    const id = (this.last.get(run) ?? this.runId(run)).then((before) => sha256(`${before}\n${masked}`));
    this.last.set(run, id);
    return { id: await id, callId, operation, arguments: args };
  }

  private runId({ id, opening }: Run): Promise<string> {
    if (id !== undefined) return Promise.resolve(id);
    const hashed = sha256(jsonText(maskValue(opening)));
    // Hashes may end in any order, and ordinals follow the file's.
    const numbered = this.numbering.then(async () => {
      const hash = (await hashed).slice(0, 24);
      const ordinal = (this.openings.get(hash) ?? 0) + 1;
      this.openings.set(hash, ordinal);
      return `${hash}-${ordinal}`;
    });
    this.numbering = numbered;
    return numbered;
  }
}

/** The calls that release 0.1 would have imported from a file, in its order, a batch at a time. */
export async function* releasedCalls(file: Blob): AsyncGenerator<ReleasedCall[]> {
  const transcript = new Transcript();
  const { found } = transcript;
  const read = openWrappings(transcript);
  const identities = new Identities();

  async function* named(calls: FoundCall[]): AsyncGenerator<ReleasedCall[]> {
    for (let start = 0; start < calls.length; start += BATCH) {
      yield await Promise.all(calls.slice(start, start + BATCH).map((call) => identities.of(call)));
    }
  }

  let [values, others] = [0, 0];
  for await (const entries of entriesOf(file)) {
    for (const { value } of entries) {
      if (value === undefined) others++;
      else {
        values++;
        read(value);
      }
    }
    if (values === 0 && others > BATCH) break;
    const unfinished = found.findIndex(({ streaming }) => streaming);
    yield* named(found.splice(0, unfinished < 0 ? found.length : unfinished));
  }
  yield* named(found);
}
