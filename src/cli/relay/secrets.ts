// The relay's two secrets in the home folder: the agents' token in relay.json, and the browser's key in pairing.json.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { unlessFailing } from '../hooks/unless-failing';
import { writePrivateFile } from '../replace-file';

const newSecret = () => randomBytes(32).toString('hex');

const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** Takes the same time wherever the two differ. */
function hasHash(secret: string | undefined, hash: string | undefined): boolean {
  return secret !== undefined && hash !== undefined && timingSafeEqual(Buffer.from(hashOf(secret)), Buffer.from(hash));
}

const isSecret = (value: unknown): value is string => typeof value === 'string' && /^[\da-f]{64}$/.test(value);

/** Empty if the file is absent or damaged, or if other users could have read it: the relay then starts afresh. */
function readPrivateFile(file: string): Partial<Record<string, unknown>> {
  const isPrivate = () => process.platform === 'win32' || (statSync(file).mode & 0o077) === 0;
  const value = unlessFailing((): unknown => isPrivate() && JSON.parse(readFileSync(file, 'utf8')));
  return Object(value) as Record<string, unknown>;
}

/** Tells agents where the relay is, and gives the test of their token. It outlasts a restart, for those that read it once. */
export function publishAddress(file: string, url: string): (offered: string | undefined) => boolean {
  const kept = readPrivateFile(file).token;
  const token = isSecret(kept) ? kept : newSecret();
  writePrivateFile(file, { url, token });
  return (offered) => hasHash(offered, hashOf(token));
}

/**
 * Which browser profile may serve the relay. A profile makes a key of its own, and shows it together with the secret of
 * the printed link. That works once, and then there is a new link, so an old one is useless to whoever finds it.
 * Only the key's hash is stored.
 */
export class Pairing {
  linkSecret = newSecret();
  private paired?: { hash: string; time: string };

  constructor(private readonly file: string) {
    const { hash, time } = readPrivateFile(file);
    if (isSecret(hash) && typeof time === 'string') this.paired = { hash, time };
  }

  get pairedAt(): string | undefined {
    return this.paired?.time;
  }

  /** `new` means that this key has just taken the place of any other. */
  admit(key: string | undefined, linkSecret: string | undefined): 'known' | 'new' | 'refused' {
    const hasLink = hasHash(linkSecret, hashOf(this.linkSecret));
    const known = hasHash(key, this.paired?.hash);
    if (!isSecret(key) || !(known || hasLink)) return 'refused';
    if (!known) {
      const paired = { hash: hashOf(key), time: new Date().toISOString() };
      writePrivateFile(this.file, paired);
      this.paired = paired;
    }
    if (hasLink) this.linkSecret = newSecret();
    return known ? 'known' : 'new';
  }
}
