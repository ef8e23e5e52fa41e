// Which of a run's calls have been met before. A run with a name is matched call by call. One without is matched whole,
// so that two conversations which only begin alike stay two.
import { ensure } from '../../../core/policy/once';
import { isRandom } from '../call';
import type { Run } from '../transcript';
import type { Candidate } from './content';
import type { Conversation, KnownCall, KnownCalls } from './known-calls';
import { isSame, type Overlap, overlapOf } from './same-call';

/** A line with the id and the time of an earlier one is a copy of it, even in the same run. */
export function copyOf(known: KnownCalls, candidate: Candidate): KnownCall | undefined {
  const { id, time, run } = candidate.call;
  if (id === undefined || time === undefined || run.kind !== 'lines') return undefined;
  return known.latest(candidate, (each) => each.time === time && isSame(each, candidate))[0];
}

/** The first call like this one that its run has not repeated already. */
export function repeatOf(known: KnownCalls, candidate: Candidate, within?: Conversation): KnownCall | undefined {
  const { serial } = candidate.call.run;
  const taken = (each: KnownCall) =>
    each.lastSeenBy === serial || (within !== undefined && each.conversation !== within);
  return known.first(candidate, serial, taken, (each) => isSame(each, candidate), 1)[0];
}

/** Sets `known` on the calls of a run with no name that repeat a conversation, and gives that conversation. */
export function matchWhole(known: KnownCalls, run: Run, calls: Candidate[]): Conversation | undefined {
  const overlaps = [...alikeByConversation(known, calls)]
    .flatMap(([conversation, alike]) => overlapOf(conversation, alike, calls.length) ?? [])
    .filter((overlap) => mayBeOne(overlap, run, calls));
  const mayComeAgain = ({ conversation }: Overlap) =>
    Number(conversation.lastSeenIn !== run.transcript.serial || conversation.length < run.length);
  const isWhole = ({ lacking }: Overlap) => Number(lacking === 0);
  overlaps.sort(
    (a, b) => mayComeAgain(b) - mayComeAgain(a) || isWhole(b) - isWhole(a) || b.matches.size - a.matches.size,
  );
  // Trimmed requests that came out of order may have been taken for several conversations, which this one spans.
  for (const { conversation, matches } of run.kind === 'request' ? overlaps : overlaps.slice(0, 1)) {
    if ([...matches.keys()].some((index) => calls[index]?.known)) continue;
    for (const [index, candidate] of calls.entries()) candidate.known ??= matches.get(index);
    noteSeen(conversation, run);
  }
  return overlaps[0]?.conversation;
}

export function noteSeen(conversation: Conversation, { transcript, length }: Run): void {
  conversation.timesSeen = conversation.lastSeenIn === transcript.serial ? conversation.timesSeen + 1 : 1;
  conversation.lastSeenIn = transcript.serial;
  conversation.length = length;
}

function alikeByConversation(known: KnownCalls, calls: Candidate[]): Map<Conversation, Map<number, KnownCall[]>> {
  const found = new Map<Conversation, Map<number, KnownCall[]>>();
  // An agent that polls makes the same call thousands of times.
  const looked = new Map<string, Map<Conversation, KnownCall[]>>();
  for (const [index, candidate] of calls.entries()) {
    if (known.all(candidate.key).length === 0) continue;
    const { key, args, answer, call } = candidate;
    const likeness = [key, args, answer, call.origin, call.passed].join();
    const alike = ensure(looked, likeness, () => callsLike(known, candidate, Math.max(calls.length, 20)));
    for (const [conversation, ofIt] of alike)
      ensure(found, conversation, () => new Map<number, KnownCall[]>()).set(index, ofIt);
  }
  return found;
}

/** Each conversation's are in its own order. */
function callsLike(known: KnownCalls, candidate: Candidate, most: number): Map<Conversation, KnownCall[]> {
  const { run, id } = candidate.call;
  const file = run.transcript.serial;
  const same = (each: KnownCall) => isSame(each, candidate);
  const seenHere = (each: KnownCall) => each.conversation.lastSeenIn === file;
  const mostAgain = run.kind === 'request' ? 1000 : isRandom(id) ? 4 : 0;
  const again = mostAgain > 0 ? known.latest(candidate, (each) => seenHere(each) && same(each), mostAgain) : [];
  const found = new Map<Conversation, KnownCall[]>();
  for (const each of [...again, ...known.first(candidate, file, seenHere, same, most)])
    ensure(found, each.conversation, (): KnownCall[] => []).push(each);
  for (const ofIt of found.values()) ofIt.sort((a, b) => a.position - b.position);
  return found;
}

/** Whether calls that agree are enough to say that this run is that conversation. */
function mayBeOne({ conversation, matches, lacking }: Overlap, run: Run, calls: Candidate[]): boolean {
  const isEqual = lacking === 0 && matches.size === calls.length;
  const pairs = [...matches].map(([index, known]) => ({ known, call: calls[index]?.call }));
  const hasOtherWords = pairs.some(({ known, call }) => call?.words && known.words && known.words !== call.words);
  // Models have been seen to give one id twice, so one equal call does not outweigh another task.
  if (hasOtherWords && isEqual && calls.length === 1) return false;
  if (conversation.lastSeenIn !== run.transcript.serial) return true;
  // A file holds a list twice only if the conversation grew. Two equal lists may be two trials.
  if (run.kind !== 'request') return !isEqual && !hasOtherWords;
  if (run.origin !== undefined || calls.some(({ call }) => isRandom(call.id))) return true;
  // With nothing else to go by, a request that begins as an earlier one did and is no longer begins a new conversation.
  const beginsAlike = matches.size === calls.length && matches.get(0)?.position === 0;
  return !beginsAlike || run.length >= conversation.length + (conversation.timesSeen > 1 ? 0 : 1);
}
