import { writePrivateFile } from '../replace-file';
import { hasHash, hashOf, isSecret, newSecret, readPrivateFile } from './home-files';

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
