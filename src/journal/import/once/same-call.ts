// When two copies are of one call, and when two copies are of one conversation.
import { type FoundCall, isRandom } from '../call';
import { answerDigestOf, answersAgree, argumentsAgree, fits, type Candidate } from './content';
import { shortDigest } from './digest';
import type { Conversation, KnownCall } from './known-calls';

const MOST_STARTS = 8;

/** Whether two files hold these calls, and nothing but their likeness says that they are one: no name, time or random id. */
export function onlyLooksSame(known: KnownCall, { run, id, time, origin, unique, nearTime }: FoundCall): boolean {
  if ((run.id ?? time ?? origin ?? unique) !== undefined || isRandom(id)) return false;
  const { serial, reading } = run.transcript;
  if (known.firstIn !== undefined) return known.firstIn !== serial;
  // A wrapper's time may be that of its last change, or of another run that was saved under the same name.
  const hasOtherTime = run.kind === 'list' && nearTime !== undefined && nearTime !== known.time;
  return hasOtherTime || (known.maskedArgs ?? known.maskedAnswer) !== undefined || !fits(known.file, reading.name);
}

/** For two calls with one key. */
export function isSame(known: KnownCall, candidate: Candidate): boolean {
  const { id, origin, anyAnswer, passed, run } = candidate.call;
  if (known.origin !== 0 && origin !== undefined && known.origin !== shortDigest(origin)) return false;
  if (run.transcript.shared.separateFiles && onlyLooksSame(known, candidate.call)) return false;
  if (!argumentsAgree(known, candidate)) return false;
  // To save room, a client may shorten the old answers in a request.
  if (anyAnswer === true || (run.kind === 'request' && passed && isRandom(id))) return true;
  if (known.pending) known.answer ??= answerDigestOf(known.pending);
  return answersAgree(known, candidate);
}

/** How a copy's calls lie against those of a conversation that it agrees with. */
export interface Overlap {
  conversation: Conversation;
  /** By the copy's own calls. */
  matches: Map<number, KnownCall>;
  /** How many of the conversation's calls the copy lacks. */
  lacking: number;
}

/**
 * Undefined if they disagree: each has a call, at the same place, that the other lacks. Either may begin earlier or end
 * later. `alike` gives, for each of the copy's calls, those of this conversation that it could be.
 */
export function overlapOf(
  conversation: Conversation,
  alike: Map<number, KnownCall[]>,
  length: number,
): Overlap | undefined {
  const order = new Map(conversation.calls.toSorted((a, b) => a.position - b.position).map((known, at) => [known, at]));
  const indexes = [...alike.keys()].sort((a, b) => a - b);
  const placeOf = (known: KnownCall) => order.get(known) ?? -1;

  function from(start: number): Overlap | undefined {
    const matches = new Map<number, KnownCall>();
    let [ours, theirs] = [-1, -1];
    for (const index of indexes) {
      const next = alike.get(index)?.find((known) => placeOf(known) > theirs && placeOf(known) >= start);
      if (!next) continue;
      if (index > ours + 1 && placeOf(next) > theirs + 1) return undefined;
      matches.set(index, next);
      [ours, theirs] = [index, placeOf(next)];
    }
    if (length > ours + 1 && order.size > theirs + 1) return undefined;
    return { conversation, matches, lacking: order.size - matches.size };
  }

  // A trimmed copy may begin at a later one of several equal calls.
  const [first = 0, ...later] = (alike.get(indexes[0] ?? 0) ?? []).map(placeOf);
  for (const start of [first, ...later.slice(-MOST_STARTS)]) {
    const overlap = from(start);
    if (overlap) return overlap;
  }
  return undefined;
}
