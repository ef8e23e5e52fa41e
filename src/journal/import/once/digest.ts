// Digests for comparing calls quickly. Those of arguments and answers never reach the journal: they would give away secrets.
import { takeArguments } from '../../../core/call/intake';
import { isObject, type Json } from '../../../core/call/json';
import { jsonText } from '../../../core/journal/canonical';

/** 53 bits, from two 32-bit multiplicative hashes. Ids hold some, so it must never change. */
export function digest(text: string, seed = 0): number {
  let low = 0x811c9dc5 ^ seed;
  let high = 0x9e3779b9 ^ (seed / 2 ** 32);
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A digest that an id has room for. It is 0 only for no text. */
export const shortDigest = (text = '') => (text === '' ? 0 : (digest(text) % 36 ** 8) + 1);

/** The rest of a line after a word that may bring in a secret, a URL's user, and what is long enough to be a key or a card. */
const MAY_BE_SECRET =
  /(?:pass|pwd|secret|token|key|auth|cookie|cred|cv[cv]|\bpin|otp|bearer|login|phrase|mnemonic|(?<!\S)--?[a-z]).*|:\/\/[^\s@]{0,500}@|[a-z\d]{14,}|(?:\d[ .-]?){13,}/gi;

/**
 * A digest of what a user said, without whatever might be a secret. It goes into ids, so it must never change. That is
 * why it does not use the masker, and leaves out far more.
 */
export function wordsDigest(text: string): number {
  return shortDigest(text.normalize().replace(MAY_BE_SECRET, '').replace(/\s+/g, ' ').trim());
}

export function argumentsDigest(operation: string, given: Json | undefined): number {
  return takenDigest(operation, takeArguments(given ?? undefined).arguments);
}

export const takenDigest = (operation: string, args: Json) => digest(jsonText(args), digest(operation));

/** An answer without what clients change from one request to the next: cache marks, and text as a block or by itself. */
export function plainAnswer(answer: Json | undefined): Json {
  if (!Array.isArray(answer)) return answer ?? null;
  const blocks = answer.map((block) =>
    isObject(block) && 'cache_control' in block
      ? Object.fromEntries(Object.entries(block).filter(([key]) => key !== 'cache_control'))
      : block,
  );
  const [only] = blocks;
  return blocks.length === 1 && isObject(only) && only.type === 'text' ? (only.text ?? null) : blocks;
}

export function answerDigest(answer: Json | undefined): number {
  const plain = plainAnswer(answer);
  return digest(typeof plain === 'string' ? plain : jsonText(plain));
}
