// The relay's two files in the home folder: relay.json for agents, and pairing.json for itself.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { replaceFile } from '../replace-file';

export const newSecret = () => randomBytes(32).toString('hex');

export const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** Takes the same time wherever the two differ. */
export function hasHash(secret: string | undefined, hash: string | undefined): boolean {
  return secret !== undefined && hash !== undefined && timingSafeEqual(Buffer.from(hashOf(secret)), Buffer.from(hash));
}

export const isSecret = (value: unknown): value is string => typeof value === 'string' && /^[\da-f]{64}$/.test(value);

/** Empty if the file is absent or damaged, or if other users could have read it: the relay then starts afresh. */
export function readPrivateFile(file: string): Partial<Record<string, unknown>> {
  try {
    if (process.platform !== 'win32' && (statSync(file).mode & 0o077) !== 0) return {};
    return Object(JSON.parse(readFileSync(file, 'utf8'))) as Record<string, unknown>;
  } catch {
    return {};
  }
}

/** Only its owner can read the file, and no reader ever sees half of it. */
export function writePrivateFile(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, `${JSON.stringify(value, undefined, 2)}\n`, { mode: 0o600 });
}
