// Sorts the calls that the readers find into those that are new and those that have been met before.
import { type FoundCall, isRandom } from '../call';
import type { Run } from '../transcript';
import { keyOf, writeId } from './call-id';
import { answerDigestOf, toldOf } from './content';
import { shortDigest } from './digest';
import { copyOf, type Keyed, matchWhole, noteTold, repeatOf } from './find-repeats';
import type { Conversation, Known } from './known-calls';
import type { Recorded } from './recorded';
import { hasRewording, rewordedIn } from './reworded';
import { isSame, onlyLooksSame } from './same-call';

export interface NewCall {
  told: Keyed;
  id: string;
  known: Known;
  /** Another call is like it in everything, or in all but the user's words, and they cannot be shown to be one. */
  hasTwin: boolean;
}

/** How many calls had a record before this import. Each is counted once, however often the files tell it. */
export interface Repeats {
  imported: number;
  guarded: number;
  /** Those among `imported` whose record says `unknown`, while the files have their outcome. */
  answeredSince: number;
}

export class Sorter {
  readonly repeats: Repeats = { imported: 0, guarded: 0, answeredSince: 0 };
  /** The place of each long run's last call, so that its next calls go on from there. */
  private readonly lastOf = new WeakMap<Run, Known>();

  constructor(private readonly recorded: Recorded) {}

  /** Gives the new ones, in their order. The first calls of a run must come together. */
  async sort(found: FoundCall[]): Promise<NewCall[]> {
    const keys = await Promise.all(found.map(keyOf));
    const calls = found.map((call, at): Keyed => Object.assign(toldOf(call), { key: keys[at] ?? '' }));
    await this.recorded.reach(calls);
    const byRun = new Map<Run, Keyed[]>();
    for (const told of calls) {
      const ofRun = byRun.get(told.call.run);
      if (ofRun) ofRun.push(told);
      else byRun.set(told.call.run, [told]);
    }
    const fresh = new Map<Keyed, NewCall>();
    for (const [run, ofRun] of byRun) this.sortRun(run, ofRun, fresh);
    return calls.flatMap((told) => fresh.get(told) ?? []);
  }

  private sortRun(run: Run, calls: Keyed[], fresh: Map<Keyed, NewCall>): void {
    const { known } = this.recorded;
    let last = this.lastOf.get(run);
    const standsAlone = ({ call }: Keyed) =>
      call.unique ?? (run.kind === 'lines' && call.id !== undefined && call.time !== undefined);
    const isWhole = run.id === undefined && !last && !calls.every(standsAlone);
    const isNew = isWhole && !matchWhole(known, run, calls);
    const reworded = new Set(isNew ? rewordedIn(known, run, calls) : []);
    // A request is expected to repeat the ones before it, unless it adds nothing to them.
    const mayBeAnother = run.kind !== 'request' || (run.origin === undefined && calls.every((told) => told.known));

    for (const [index, told] of calls.entries()) {
      const within = run.id === undefined && !standsAlone(told) ? last?.conversation : undefined;
      told.known ??= (isWhole ? undefined : repeatOf(known, told, within)) ?? copyOf(known, told);
      if (told.known && mayBeAnother) noteAssumed(told.known, told.call);
      if (told.known) last = this.merge(told.known, told);
      else {
        const ahead = last ? -1 : calls.findIndex((each) => each.known);
        const next = calls[ahead]?.known;
        const position = last ? last.position + 1 : next ? next.position - (ahead - index) : 0;
        last = this.admit(told, (last ?? next)?.conversation, position, fresh);
      }
    }
    for (const told of calls) {
      const added = fresh.get(told);
      if (added) added.hasTwin ||= run.id === undefined ? reworded.has(told) : hasRewording(known, told);
    }
    if (last) this.lastOf.set(run, last);
    run.thread.conversation ??= last?.conversation;
  }

  /** The earlier telling takes from this one whatever it lacks, if it has not been stored yet. */
  private merge(known: Known, told: Keyed): Known {
    const { call } = told;
    const { pending } = known;
    if (known.toldBy === undefined) this.repeats.imported++;
    if (known.storedUnknown && told.answer !== undefined) {
      this.repeats.answeredSince++;
      known.storedUnknown = false;
    }
    known.toldBy = call.run.serial;
    known.firstIn ??= call.run.transcript.serial;
    known.origin ||= shortDigest(call.origin);
    if (told.args !== undefined) Object.assign(known, { args: told.args, maskedArgs: undefined });
    if (told.answer !== undefined && known.answer === undefined)
      Object.assign(known, { answer: told.answer, maskedAnswer: undefined });
    if (!pending) return known;
    call.original = pending;
    if (answerDigestOf(pending) === undefined) pending.result = call.result ?? pending.result;
    if (pending.uncaptured && !call.uncaptured)
      Object.assign(pending, { arguments: call.arguments, uncaptured: false });
    pending.soFar ??= call.soFar;
    pending.passed ??= call.passed;
    pending.time ??= call.time;
    pending.nearTime ??= call.nearTime;
    return known;
  }

  private admit(told: Keyed, beside: Conversation | undefined, position: number, fresh: Map<Keyed, NewCall>): Known {
    const { known: all, released, guarded } = this.recorded;
    const { call, key, args, answer } = told;
    const { run, words, time } = call;
    const earlier = released.claim(told);
    const wasGuarded = !earlier && guarded.claim(told);
    const ordinal = all.nextOrdinal(key);
    const hasTwin = call.doubtful ?? (ordinal > 1 && all.latest(key, told, (each) => isTwin(each, told), 4).length > 0);
    const name =
      run.id ?? (beside ?? run.thread.conversation)?.name ?? earlier?.run ?? run.title ?? `${key}-${ordinal}`;
    const conversation = all.conversation(name);
    if (!beside) noteTold(conversation, run);
    const origin = shortDigest(call.origin);
    const source = { file: run.transcript.reading.name, firstIn: run.transcript.serial, toldBy: run.serial };
    const known: Known = { key, conversation, ordinal, position, words, origin, time, args, answer, ...source };
    all.add(known);
    if (earlier) {
      this.repeats.imported++;
      if (earlier.storedUnknown && answer !== undefined) this.repeats.answeredSince++;
    } else if (wasGuarded) this.repeats.guarded++;
    else {
      known.pending = call;
      fresh.set(told, { told, known, hasTwin, id: writeId({ key, ordinal, position, words, origin }) });
    }
    return known;
  }
}

function noteAssumed(known: Known, call: FoundCall): void {
  if (!onlyLooksSame(known, call)) return;
  (call.run.transcript.reading.assumed ??= { count: 0, file: known.file }).count++;
}

/** A call that its own run made twice is no twin. */
function isTwin(known: Known, told: Keyed): boolean {
  const { run, id, words } = told.call;
  return known.toldBy !== run.serial && (known.words === words || isRandom(id)) && isSame(known, told);
}
