// SHA-256 in a browser. Each call of WebCrypto costs as much as hashing a kilobyte, so shorter bytes go to WebAssembly.
import type { IHasher } from 'hash-wasm';
import type { Bytes } from '../../core/call/sha256';
import type { Hash } from '../../core/signing/tree';
import type { Digest } from './check-chunk';

const SHORT = 1300;

const encoder = new TextEncoder();
const DIGITS = encoder.encode('0123456789abcdef');
const HEX_LENGTH = 64;

let hasher: IHasher | undefined;

/** For a worker with many hashes to take. Until it is done, and where WebAssembly is off, WebCrypto takes them all. */
export async function loadShortHashes(): Promise<void> {
  hasher ??= await import('hash-wasm').then(({ createSHA256 }) => createSHA256()).catch(() => undefined);
}

export function webHashBytes(bytes: Bytes): Hash | Promise<Hash> {
  if (hasher && bytes.length < SHORT) return hasher.init().update(bytes).digest('binary') as Hash;
  return crypto.subtle.digest('SHA-256', bytes).then((digest) => new Uint8Array(digest));
}

/** A joined text for each digest, as `sha256` makes, would take as long as the hashing. */
export const webDigest: Digest = async (bodies) => {
  const digests = bodies.map((body) => webHashBytes(typeof body === 'string' ? encoder.encode(body) : body));
  const digits = new Uint8Array(digests.length * HEX_LENGTH);
  let at = 0;
  for (const digest of digests) {
    const bytes = digest instanceof Promise ? await digest : digest;
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index] ?? 0;
      digits[at++] = DIGITS[byte >> 4] ?? 0;
      digits[at++] = DIGITS[byte & 15] ?? 0;
    }
  }
  const hex = new TextDecoder().decode(digits);
  return digests.map((_, index) => hex.slice(index * HEX_LENGTH, (index + 1) * HEX_LENGTH));
};
