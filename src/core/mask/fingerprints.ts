// How a secret is found again by someone who was not told it. A few bits of a rolling hash point at the stretches of a
// text that may be the secret, and SHA-256 says which is.
import { sha256 } from '../call/sha256';

/** A weak password can be guessed from its fingerprint, so whoever stores one must encrypt it. */
export interface Fingerprint {
  length: number;
  rolling: number;
  hash: string;
}

const BASE = 0x9e3779b1;
const roll = (hash: number, unit: number) => Math.imul(hash + unit, BASE);
const topBits = (hash: number) => hash >>> 12;

export async function fingerprintOf(secret: string): Promise<Fingerprint> {
  let rolling = 0;
  for (let at = 0; at < secret.length; at++) rolling = roll(rolling, secret.charCodeAt(at));
  return { length: secret.length, rolling: topBits(rolling), hash: await sha256(secret) };
}

/** Adds to `suspects` each stretch of the text that may have this fingerprint. */
export function findSuspects(text: string, { length, rolling }: Fingerprint, suspects: Set<string>): void {
  if (text.length < length) return;
  let weightOfFirst = 1;
  for (let step = 0; step < length; step++) weightOfFirst = Math.imul(weightOfFirst, BASE);
  for (let at = 0, hash = 0; at < text.length; at++) {
    hash = roll(hash, text.charCodeAt(at));
    const from = at + 1 - length;
    if (from < 0) continue;
    if (topBits(hash) === rolling) suspects.add(text.slice(from, at + 1));
    hash = (hash - Math.imul(text.charCodeAt(from), weightOfFirst)) | 0;
  }
}
