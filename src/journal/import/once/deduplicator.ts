// Sorts the calls that the readers find into those that are new and those that have been met before.
import { type Counts, type FoundCall, isRandom } from '../call';
import type { Run } from '../transcript';
import { keyOf, writeId } from './call-id';
import { answerDigestOf, type Candidate, candidateOf } from './content';
import { shortDigest } from './digest';
import { copyOf, matchWhole, noteSeen, repeatOf } from './find-repeats';
import { addTo, type Conversation, type KnownCall } from './known-calls';
import type { Recorded } from './recorded';
import { hasRewording, rewordedIn } from './reworded';
import { isSame, onlyLooksSame } from './same-call';

export interface NewCall {
  candidate: Candidate;
  id: string;
  known: KnownCall;
  /** Another call is like it in everything, or in all but the user's words, and they cannot be shown to be one. */
  mayBeRepeat: boolean;
}

export async function candidatesOf(found: FoundCall[]): Promise<Candidate[]> {
  const keys = await Promise.all(found.map(keyOf));
  return found.map((call, at) => candidateOf(call, keys[at] ?? ''));
}

export class Deduplicator {
  /** The place of each long run's last call, so that its next calls go on from there. */
  private readonly lastOf = new WeakMap<Run, KnownCall>();

  constructor(
    private readonly recorded: Recorded,
    private readonly counts: Counts,
  ) {}

  /** Gives the new ones, in their order. The first calls of a run must come together. */
  async sort(found: FoundCall[]): Promise<NewCall[]> {
    const calls = await candidatesOf(found);
    await this.recorded.reach(calls);
    const byRun = new Map<Run, Candidate[]>();
    for (const candidate of calls) addTo(byRun, candidate.call.run, candidate);
    const fresh = new Map<Candidate, NewCall>();
    for (const [run, ofRun] of byRun) this.sortRun(run, ofRun, fresh);
    return calls.flatMap((candidate) => fresh.get(candidate) ?? []);
  }

  private sortRun(run: Run, calls: Candidate[], fresh: Map<Candidate, NewCall>): void {
    const { known } = this.recorded;
    let last = this.lastOf.get(run);
    const standsAlone = ({ call }: Candidate) =>
      call.unique ?? (run.kind === 'lines' && call.id !== undefined && call.time !== undefined);
    const isWhole = run.id === undefined && !last && !calls.every(standsAlone);
    const isNew = isWhole && !matchWhole(known, run, calls);
    const reworded = new Set(isNew ? rewordedIn(known, run, calls) : []);
    // A request is expected to repeat the ones before it, unless it adds nothing to them.
    const mayBeAnother =
      run.kind !== 'request' || (run.origin === undefined && calls.every((candidate) => candidate.known));

    for (const [index, candidate] of calls.entries()) {
      const within = run.id === undefined && !standsAlone(candidate) ? last?.conversation : undefined;
      candidate.known ??= (isWhole ? undefined : repeatOf(known, candidate, within)) ?? copyOf(known, candidate);
      if (candidate.known && mayBeAnother) noteAssumed(candidate.known, candidate.call);
      if (candidate.known) last = this.merge(candidate.known, candidate);
      else {
        const ahead = last ? -1 : calls.findIndex((each) => each.known);
        const next = calls[ahead]?.known;
        const position = last ? last.position + 1 : next ? next.position - (ahead - index) : 0;
        last = this.admit(candidate, (last ?? next)?.conversation, position, fresh);
      }
    }
    for (const candidate of calls) {
      const added = fresh.get(candidate);
      if (added) added.mayBeRepeat ||= run.id === undefined ? reworded.has(candidate) : hasRewording(known, candidate);
    }
    if (last) this.lastOf.set(run, last);
    run.thread.conversation ??= last?.conversation;
  }

  /** The earlier copy takes from this one whatever it lacks, if it has not been stored yet. */
  private merge(known: KnownCall, candidate: Candidate): KnownCall {
    const { call } = candidate;
    const { pending } = known;
    if (known.lastSeenBy === undefined) this.counts.imported++;
    if (known.storedUnknown && candidate.answer !== undefined) {
      this.counts.answeredSince++;
      known.storedUnknown = false;
    }
    known.lastSeenBy = call.run.serial;
    known.firstIn ??= call.run.transcript.serial;
    known.origin ||= shortDigest(call.origin);
    if (candidate.args !== undefined) Object.assign(known, { args: candidate.args, maskedArgs: undefined });
    if (candidate.answer !== undefined && known.answer === undefined)
      Object.assign(known, { answer: candidate.answer, maskedAnswer: undefined });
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

  private admit(
    candidate: Candidate,
    beside: Conversation | undefined,
    position: number,
    fresh: Map<Candidate, NewCall>,
  ): KnownCall {
    const { known: all, guarded } = this.recorded;
    const { call, key, args, answer } = candidate;
    const { run, words, time } = call;
    const ordinal = all.nextOrdinal(key);
    const mayBeRepeat =
      call.doubtful ??
      (ordinal > 1 && all.latest(candidate, (each) => isPossibleRepeat(each, candidate), 4).length > 0);
    const name = run.id ?? (beside ?? run.thread.conversation)?.name ?? run.title ?? `${key}-${ordinal}`;
    const conversation = all.conversation(name);
    if (!beside) noteSeen(conversation, run);
    const origin = shortDigest(call.origin);
    const source = { file: run.transcript.reading.name, firstIn: run.transcript.serial, lastSeenBy: run.serial };
    const known: KnownCall = { key, conversation, ordinal, position, words, origin, time, args, answer, ...source };
    all.add(known);
    if (guarded.claim(candidate)) this.counts.guarded++;
    else {
      known.pending = call;
      fresh.set(candidate, { candidate, known, mayBeRepeat, id: writeId(known) });
    }
    return known;
  }
}

function noteAssumed(known: KnownCall, call: FoundCall): void {
  if (!onlyLooksSame(known, call)) return;
  (call.run.transcript.reading.assumed ??= { count: 0, file: known.file }).count++;
}

/** A call that its own run made twice is no repeat. */
function isPossibleRepeat(known: KnownCall, candidate: Candidate): boolean {
  const { run, id, words } = candidate.call;
  return known.lastSeenBy !== run.serial && (known.words === words || isRandom(id)) && isSame(known, candidate);
}
