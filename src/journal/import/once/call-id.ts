// An imported call's id. It holds nothing of the arguments or the answer, so neither masking nor a better reader changes
// it, and it gives away no secret. Calls that share a key are told apart by comparing them with their records.
import { sha256 } from '../../../core/call/sha256';
import { type FoundCall, isRandom } from '../call';

export interface CallId {
  key: string;
  /** Which of the calls with that key it is, from 1. */
  ordinal: number;
  /** Its place in its conversation. One that was found before the first has a place below 0. */
  position: number;
  /** Digests of what the user had said and of the call's origin, or 0. */
  words: number;
  origin: number;
}

const KEY_LENGTH = 24;
const STEM_LENGTH = 16;

/** The part of a key that the user's words do not go into. */
export const stemOf = (key: string) => key.slice(0, STEM_LENGTH);

/** What goes into a key never changes, or every file would be imported anew. */
export async function keyOf({ id, operation, run, time, words, unique }: FoundCall): Promise<string> {
  const isCounted = !unique && !isRandom(id);
  const parts = unique ? [id] : isCounted ? [id, run.id, time] : [id, run.id];
  const hash = await sha256(JSON.stringify([operation, ...parts]));
  // Lines with a time of their own are the same wherever a file is cut, so they need no words.
  if (!isCounted || (time !== undefined && run.kind === 'lines')) return hash.slice(0, KEY_LENGTH);
  return `${stemOf(hash)}w${words.toString(36).padStart(7, '0').slice(-7)}`;
}

export const hasWords = (key: string) => key[STEM_LENGTH] === 'w';

export function writeId({ key, ordinal, position, words, origin }: CallId): string {
  return `${key}.${ordinal}.${position}.${words.toString(36)}.${origin.toString(36)}`;
}

/** Undefined for an id that release 0.1 made. */
export const keyIn = (id: string) => (id[KEY_LENGTH] === '.' ? id.slice(0, KEY_LENGTH) : undefined);

export function readId(id: string): CallId {
  const [key = '', ordinal, position, words = '0', origin = '0'] = id.split('.');
  return {
    key,
    ordinal: Number(ordinal),
    position: Number(position),
    words: parseInt(words, 36),
    origin: parseInt(origin, 36),
  };
}
