// SHA-256 in a browser. Each call of WebCrypto costs as much as hashing a kilobyte, so shorter bytes go to WebAssembly.
import { hex } from '@scure/base';
import type { IHasher } from 'hash-wasm';
import type { Bytes } from '../../core/call/sha256';
import type { Hash } from '../../core/signing/tree';
import type { Digest } from './check-chunk';

const SHORT = 1300;
const HASH_BYTES = 32;

const encoder = new TextEncoder();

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
  const all = new Uint8Array(digests.length * HASH_BYTES);
  let at = 0;
  for (const digest of digests) all.set(digest instanceof Promise ? await digest : digest, HASH_BYTES * at++);
  const text = hex.encode(all);
  return digests.map((_, index) => text.slice(2 * HASH_BYTES * index, 2 * HASH_BYTES * (index + 1)));
};
