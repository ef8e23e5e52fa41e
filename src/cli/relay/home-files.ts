// The relay's two files in the home folder: relay.json for agents, and pairing.json for itself.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { unlessFailing } from '../hooks/unless-failing';

export const newSecret = () => randomBytes(32).toString('hex');

export const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** Takes the same time wherever the two differ. */
export function hasHash(secret: string | undefined, hash: string | undefined): boolean {
  return secret !== undefined && hash !== undefined && timingSafeEqual(Buffer.from(hashOf(secret)), Buffer.from(hash));
}

export const isSecret = (value: unknown): value is string => typeof value === 'string' && /^[\da-f]{64}$/.test(value);

/** Empty if the file is absent or damaged, or if other users could have read it: the relay then starts afresh. */
export function readPrivateFile(file: string): Partial<Record<string, unknown>> {
  const isPrivate = () => process.platform === 'win32' || (statSync(file).mode & 0o077) === 0;
  const value = unlessFailing((): unknown => isPrivate() && JSON.parse(readFileSync(file, 'utf8')));
  return Object(value) as Record<string, unknown>;
}
