// Where ids are only counted, the user's words tell conversations apart. But a client may change those words as a
// conversation grows. Its calls are then kept twice, and this finds them so that the import can say so.
import type { Run } from '../transcript';
import { hasWords, stemOf } from './call-id';
import type { Candidate } from './content';
import type { Conversation, KnownCall, KnownCalls } from './known-calls';
import { isSame, overlapOf } from './same-call';

/** How many conversations, those with the most calls in common, a run is compared with as a whole. */
const MOST_COMPARED = 4;

/** For two calls with one stem: whether only the user's words tell them apart. */
function isReworded(known: KnownCall, candidate: Candidate): boolean {
  return (
    known.words !== candidate.call.words && known.lastSeenBy !== candidate.call.run.serial && isSame(known, candidate)
  );
}

/** For a new call of a run with a name. */
export function hasRewording(known: KnownCalls, candidate: Candidate): boolean {
  return hasWords(candidate.key) && known.withStem(candidate).some((each) => isReworded(each, candidate));
}

/** Of a run with no name that repeats no conversation: the calls that would repeat one, but for the user's words. */
export function rewordedIn(known: KnownCalls, run: Run, calls: Candidate[]): Candidate[] {
  for (const conversation of likeliest(known, run, calls)) {
    const alike = new Map<number, KnownCall[]>();
    const theirs = conversation.calls.toSorted((a, b) => a.position - b.position);
    for (const [index, candidate] of calls.entries()) {
      const stem = stemOf(candidate.key);
      const found = theirs.filter((each) => each.key.startsWith(stem) && isReworded(each, candidate));
      if (found.length > 0) alike.set(index, found);
    }
    const overlap = overlapOf(conversation, alike, calls.length);
    if (overlap) return calls.filter((_, index) => overlap.matches.has(index));
  }
  return [];
}

function likeliest(known: KnownCalls, run: Run, calls: Candidate[]): Conversation[] {
  // Within one file, a conversation is told again only once it has grown.
  const mayBeRepeated = ({ lastSeenIn, calls: theirs, length }: Conversation) =>
    lastSeenIn !== run.transcript.serial || calls.length > theirs.length || run.length > length;
  const shared = new Map<Conversation, number>();
  for (const candidate of calls.filter(({ key }) => hasWords(key))) {
    const alike = known
      .withStem(candidate)
      .filter((each) => mayBeRepeated(each.conversation) && isReworded(each, candidate));
    // A call that few conversations have says more than one that all begin with.
    for (const { conversation } of alike) shared.set(conversation, (shared.get(conversation) ?? 0) + 1 / alike.length);
  }
  return [...shared]
    .sort(([a, inA], [b, inB]) => inB - inA || a.calls.length - b.calls.length)
    .slice(0, MOST_COMPARED)
    .map(([conversation]) => conversation);
}
