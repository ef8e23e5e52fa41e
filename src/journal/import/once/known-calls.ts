// The imported calls that a new one may repeat: those in the journal, as far as it has been read, and those of this import.
import type { Draft } from '../../../core/journal/record';
import type { FoundCall } from '../call';
import { hasWords, readId, stemOf } from './call-id';
import { type Content, contentOf, type Told } from './content';
import { digest } from './digest';

export interface Conversation {
  /** The `run` of its records. */
  name: string;
  calls: Known[];
  /** The file that last told it, the length of that request, and how many requests of the file have told it. */
  toldIn?: number;
  length: number;
  tellings: number;
}

export interface Known extends Content {
  key: string;
  conversation: Conversation;
  ordinal: number;
  position: number;
  words: number;
  origin: number;
  time?: number;
  /** The name of the file that it came from, and which file of this import first told it. */
  file: string;
  firstIn?: number;
  /** The run that last told it. */
  toldBy?: number;
  /** Until it is stored, it can still take a result from another telling. */
  pending?: FoundCall;
  /** Its record says that its outcome is unknown, and no telling has said otherwise yet. */
  storedUnknown?: boolean;
}

/** Some calls, of which the first `skip` were all taken when `skipFor` last looked. */
interface Shelf {
  calls: Known[];
  skip: number;
  skipFor?: number;
}

/** The calls with one key. Many are shelved by the digest of their arguments, which some may lack. */
interface Bucket extends Shelf {
  byArguments?: Map<number | undefined, Shelf>;
}

const FEW = 16;
/** No more calls are looked at than this, of those that are alike in everything. */
const MOST_ALIKE = 50;

/** The journal's chunks are read in any order, and equal calls are matched in the order of their import. */
function shelve(shelf: Shelf, known: Known): void {
  const at = shelf.calls.findLastIndex(({ ordinal }) => ordinal <= known.ordinal) + 1;
  shelf.calls.splice(at, 0, known);
  shelf.skip = Math.min(shelf.skip, at);
}

export class KnownCalls {
  private readonly buckets = new Map<string, Bucket>();
  /** The calls whose key has the user's words, by a digest of the rest of it and of their arguments. */
  private readonly byStem = new Map<number, Known[]>();
  private readonly conversations = new Map<string, Conversation>();

  conversation(name: string): Conversation {
    let found = this.conversations.get(name);
    if (!found) this.conversations.set(name, (found = { name, calls: [], length: 0, tellings: 0 }));
    return found;
  }

  all(key: string): Known[] {
    return this.buckets.get(key)?.calls ?? [];
  }

  nextOrdinal(key: string): number {
    return (this.all(key).at(-1)?.ordinal ?? 0) + 1;
  }

  add(known: Known): void {
    const { key } = known;
    known.conversation.calls.push(known);
    if (hasWords(key)) {
      const place = digest(stemOf(key), known.args);
      if (!this.byStem.get(place)?.push(known)) this.byStem.set(place, [known]);
    }
    const bucket = this.buckets.get(key);
    if (!bucket) return void this.buckets.set(key, { calls: [known], skip: 0 });
    shelve(bucket, known);
    if (bucket.calls.length <= FEW) return;
    const unshelved = bucket.byArguments ? [known] : bucket.calls;
    bucket.byArguments ??= new Map();
    for (const each of unshelved) {
      const shelf = bucket.byArguments.get(each.args) ?? { calls: [], skip: 0 };
      bucket.byArguments.set(each.args, shelf);
      shelve(shelf, each);
    }
  }

  addRecord(record: Draft): void {
    const { key, ordinal, position, words, origin } = readId(record.id);
    const { run = '', time } = record.action;
    this.add({
      key,
      ordinal,
      conversation: this.conversation(run),
      position,
      words,
      origin,
      file: record.imported?.file ?? '',
      time: time === undefined ? undefined : Date.parse(time),
      storedUnknown: record.outcome.status === 'unknown',
      ...contentOf(record),
    });
  }

  /** The first calls that `wanted` accepts. What is `taken` for one `asker` must stay so, and is passed over for good. */
  first(
    key: string,
    told: Told,
    asker: number,
    taken: (known: Known) => boolean,
    wanted: (known: Known) => boolean,
    most = MOST_ALIKE,
  ): Known[] {
    const found: Known[] = [];
    for (const shelf of this.shelves(key, told)) {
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
  latest(key: string, told: Told, wanted: (known: Known) => boolean, most = MOST_ALIKE): Known[] {
    return this.shelves(key, told).flatMap(({ calls }) => calls.slice(-most).filter(wanted).reverse());
  }

  /** The latest calls that have this key's stem and may have these arguments, whatever the user had said. */
  withStem(key: string, { args }: Told): Known[] {
    const latest = (seed?: number) => this.byStem.get(digest(stemOf(key), seed))?.slice(-MOST_ALIKE) ?? [];
    return args === undefined ? latest() : latest(args).concat(latest());
  }

  private shelves(key: string, { args }: Told): Shelf[] {
    const bucket = this.buckets.get(key);
    if (!bucket) return [];
    if (!bucket.byArguments || args === undefined) return [bucket];
    return [bucket.byArguments.get(args), bucket.byArguments.get(undefined)].filter((shelf) => shelf !== undefined);
  }
}
