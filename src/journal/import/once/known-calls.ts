// The imported calls that a new one may repeat: those in the journal, as far as it has been read, and those of this import.
import type { Digests } from '../../../core/call/observed-call';
import type { Draft } from '../../../core/journal/record';
import { ensure } from '../../../core/policy/once';
import type { FoundCall } from '../call';
import { type CallId, hasWords, readId, stemOf } from './call-id';
import { type Content, contentOf, type Candidate } from './content';
import { digest } from './digest';

export interface Conversation {
  /** The `run` of its records. */
  name: string;
  calls: KnownCall[];
  /** The file that it was last seen in, the length of that request, and how many requests of the file held it. */
  lastSeenIn?: number;
  length: number;
  timesSeen: number;
}

export interface KnownCall extends CallId, Content {
  conversation: Conversation;
  time?: number;
  /** The name of the file that it came from, and in which file of this import it was first seen. */
  file: string;
  firstIn?: number;
  /** The run that it was last seen in. */
  lastSeenBy?: number;
  /** Until it is stored, it can still take a result from another copy. */
  pending?: FoundCall;
  /** Its record says that its outcome is unknown, and no copy has said otherwise yet. */
  storedUnknown?: boolean;
}

/** Some calls, of which the first `skip` were all taken when `skipFor` last looked. */
interface CallGroup {
  calls: KnownCall[];
  skip: number;
  skipFor?: number;
}

/** The calls with one key. Many are shelved by the digest of their arguments, which some may lack. */
interface Bucket extends CallGroup {
  byArguments?: Map<number | undefined, CallGroup>;
}

/** Adds an item to a key's list, unless it is the last there. A list that began empty would reserve room for 17. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [item]);
  else if (list.at(-1) !== item) list.push(item);
}

const FEW = 16;
/** No more calls are looked at than this, of those that are alike in everything. */
const MOST_ALIKE = 50;

/** The journal's chunks are read in any order, and equal calls are matched in the order of their import. */
function shelve(shelf: CallGroup, known: KnownCall): void {
  const at = shelf.calls.findLastIndex(({ ordinal }) => ordinal <= known.ordinal) + 1;
  shelf.calls.splice(at, 0, known);
  shelf.skip = Math.min(shelf.skip, at);
}

export class KnownCalls {
  private readonly buckets = new Map<string, Bucket>();
  /** The calls whose key has the user's words, by a digest of the rest of it and of their arguments. */
  private readonly byStem = new Map<number, KnownCall[]>();
  private readonly conversations = new Map<string, Conversation>();

  conversation(name: string): Conversation {
    return ensure(this.conversations, name, () => ({ name, calls: [], length: 0, timesSeen: 0 }));
  }

  all(key: string): KnownCall[] {
    return this.buckets.get(key)?.calls ?? [];
  }

  nextOrdinal(key: string): number {
    return (this.all(key).at(-1)?.ordinal ?? 0) + 1;
  }

  add(known: KnownCall): void {
    const { key } = known;
    known.conversation.calls.push(known);
    if (hasWords(key)) addTo(this.byStem, digest(stemOf(key), known.args), known);
    const bucket = this.buckets.get(key);
    if (!bucket) return void this.buckets.set(key, { calls: [known], skip: 0 });
    shelve(bucket, known);
    if (bucket.calls.length <= FEW) return;
    const unshelved = bucket.byArguments ? [known] : bucket.calls;
    bucket.byArguments ??= new Map();
    for (const each of unshelved)
      shelve(
        ensure(bucket.byArguments, each.args, () => ({ calls: [], skip: 0 })),
        each,
      );
  }

  addRecord(record: Draft, kept?: Digests): void {
    const { run = '', time } = record.action;
    this.add({
      ...readId(record.id),
      conversation: this.conversation(run),
      file: record.imported?.file ?? '',
      time: time === undefined ? undefined : Date.parse(time),
      storedUnknown: record.outcome.status === 'unknown',
      ...contentOf(record, kept),
    });
  }

  /** The first calls that `wanted` accepts. What is `taken` for one `asker` must stay so, and is passed over for good. */
  first(
    candidate: Candidate,
    asker: number,
    taken: (known: KnownCall) => boolean,
    wanted: (known: KnownCall) => boolean,
    most: number,
  ): KnownCall[] {
    const found: KnownCall[] = [];
    for (const shelf of this.shelves(candidate)) {
      if (shelf.skipFor !== asker) Object.assign(shelf, { skip: 0, skipFor: asker });
      for (let at = shelf.skip; found.length < most; at++) {
        const known = shelf.calls[at];
        if (!known) break;
        if (taken(known)) shelf.skip += at === shelf.skip ? 1 : 0;
        else if (wanted(known)) found.push(known);
      }
    }
    return found;
  }

  /** Those that `wanted` accepts among the last `most` calls that may have these arguments, the latest first. */
  latest(candidate: Candidate, wanted: (known: KnownCall) => boolean, most = MOST_ALIKE): KnownCall[] {
    return this.shelves(candidate).flatMap(({ calls }) => calls.slice(-most).filter(wanted).reverse());
  }

  /** The latest calls that have this key's stem and may have these arguments, whatever the user had said. */
  withStem({ key, args }: Candidate): KnownCall[] {
    const latest = (seed?: number) => this.byStem.get(digest(stemOf(key), seed))?.slice(-MOST_ALIKE) ?? [];
    return args === undefined ? latest() : latest(args).concat(latest());
  }

  private shelves({ key, args }: Candidate): CallGroup[] {
    const bucket = this.buckets.get(key);
    if (!bucket) return [];
    if (!bucket.byArguments || args === undefined) return [bucket];
    return [bucket.byArguments.get(args), bucket.byArguments.get(undefined)].filter((shelf) => shelf !== undefined);
  }
}
