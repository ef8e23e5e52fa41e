import type { Digest } from './check-chunk';

const encoder = new TextEncoder();
const DIGITS = encoder.encode('0123456789abcdef');
const HEX_LENGTH = 64;

/** A promise and a joined text for each digest, as `sha256` makes, would take as long as the hashing. */
export const webDigest: Digest = async (bodies) => {
  const digests = await Promise.all(
    bodies.map((body) => crypto.subtle.digest('SHA-256', typeof body === 'string' ? encoder.encode(body) : body)),
  );
  const digits = new Uint8Array(digests.length * HEX_LENGTH);
  let at = 0;
  for (const digest of digests) {
    const bytes = new Uint8Array(digest);
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index] ?? 0;
      digits[at++] = DIGITS[byte >> 4] ?? 0;
      digits[at++] = DIGITS[byte & 15] ?? 0;
    }
  }
  const hex = new TextDecoder().decode(digits);
  return digests.map((_, index) => hex.slice(index * HEX_LENGTH, (index + 1) * HEX_LENGTH));
};
