import { MASK } from '../call/masked';
import { Finder } from './finder';
import { SecretsOfRun } from './run-secrets';
import type { SecretRange } from './spans';
import { looksLikePassword, SCHEME } from './values';

/** A shorter secret would be found in ordinary text by chance. */
const SHORTEST_REPEAT = 8;
/** Longer spellings are few, and are looked for one by one, which spares the finder their size. */
const LONGEST_IN_FINDER = 2_000;
/** Bounds the finder's memory. It is twice what the largest arguments can hold. */
const MOST_CHARACTERS = 2_000_000;

/** A longer secret is not handed on to the run's later calls. */
const LONGEST_HANDED_ON = 200;

const HTML: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, '0');
const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
const unicodeEscape = (character: string) => `\\u${hex(character, 4)}`;

/** The ways that services write a value when they quote it. */
function spellings(secret: string): string[] {
  if (/^[\w.-]*$/.test(secret)) return [];
  const json = escaped(secret);
  const url = encodeURIComponent(secret.toWellFormed());
  const strictUrl = url.replace(/[!'()*]/g, (character) => `%${hex(character, 2).toUpperCase()}`);
  const html = secret.replace(/[&<>"']/g, (character) => HTML[character] ?? character);
  return [
    json,
    escaped(json),
    json.replace(/[\u0080-\uffff]/g, unicodeEscape),
    json.replace(/[&<>]/g, unicodeEscape),
    json.replaceAll('/', '\\/'),
    secret.replace(/['\\]/g, '\\$&'),
    url,
    url.replace(/%../g, (byte) => byte.toLowerCase()),
    encodeURI(secret.toWellFormed()),
    strictUrl,
    strictUrl.replaceAll('%2F', '/'),
    strictUrl.replaceAll('%20', '+'),
    new URLSearchParams({ '': secret }).toString().slice(1),
    html,
    html.replaceAll('&#39;', '&#x27;'),
  ];
}

/** What a secret that was met in one spelling is in itself: without its escapes, scheme, cookie names or spacing. */
function cores(secret: string): string[] {
  const found = [secret.trim(), secret.replace(SCHEME, '')];
  if (secret.includes('%'))
    found.push(new URLSearchParams(`=${secret.replace(/[&+]/g, encodeURIComponent)}`).get('') ?? '');
  // Where a text gave no quotes, what follows the secret may have been taken with it.
  if (!/\s/.test(secret)) found.push(secret.split(/[)\]}>,;]/, 1).join(''));
  if (secret.includes('\\')) found.push(secret.replace(/\\(["'/\\])/g, '$1'));
  if (/^[\d .-]+$/.test(secret)) found.push(secret.replace(/\D/g, ''));
  if (/^[\w.-]+=[^=]/.test(secret)) {
    const cookies = secret.split(/; ?/).filter((cookie) => !/^(?:domain|path|expires|max-age)=|^[^=]*$/i.test(cookie));
    for (const cookie of cookies) found.push(cookie.slice(cookie.indexOf('=') + 1));
  }
  return found;
}

/** The secrets that one call has shown so far. */
export class Secrets {
  private readonly met = new Set<string>();
  private search?: { finder: Finder; long: string[] };

  /** What earlier calls of the run showed. These are few, and are looked for only as they were written. */
  private readonly earlier: string[];
  /** Stretches of text that may be secrets which the run showed before a reload. */
  private readonly suspects = new Set<string>();

  /** `ofRun` is read now, and is added to as this call shows more. */
  constructor(private readonly ofRun = new SecretsOfRun()) {
    this.earlier = [...ofRun.known];
  }

  get count(): number {
    return this.met.size + this.earlier.length;
  }

  /** Only what is surely a secret is handed on, since a mistake would hide an id from every later call. */
  add(secret: string, isSure: boolean): void {
    const bare = isSure && secret.length <= LONGEST_HANDED_ON ? secret.replace(SCHEME, '') : '';
    if (bare.length >= SHORTEST_REPEAT && looksLikePassword(bare)) this.ofRun.add(bare);
    if (secret.length < SHORTEST_REPEAT || this.met.has(secret)) return;
    for (const core of [secret, ...cores(secret)]) {
      if (core.trim().length >= SHORTEST_REPEAT && core !== MASK) this.met.add(core);
    }
  }

  /** Whether the texts that `find` has seen hold a secret from before a reload. From now on it finds those too. */
  async recognise(): Promise<boolean> {
    if (this.suspects.size === 0) return false;
    const suspects = [...this.suspects];
    this.suspects.clear();
    const found = await this.ofRun.confirm(suspects);
    this.earlier.push(...found);
    return found.length > 0;
  }

  /** From now on, `find` finds the secrets added so far. */
  settle(): void {
    const all = new Set(this.met);
    for (const secret of this.met) for (const spelling of spellings(secret)) all.add(spelling);
    let room = MOST_CHARACTERS;
    const short = [...all].filter(({ length }) => length <= LONGEST_IN_FINDER && (room -= length) >= 0);
    this.search = { finder: new Finder(short), long: [...all].filter(({ length }) => length > LONGEST_IN_FINDER) };
  }

  find(text: string, spans: SecretRange[]): void {
    if (text.length < SHORTEST_REPEAT) return;
    this.ofRun.findSuspects(text, this.suspects);
    this.search?.finder.find(text, spans);
    const long = text.length > LONGEST_IN_FINDER ? this.search?.long : undefined;
    for (const secret of long ? [...this.earlier, ...long] : this.earlier) {
      for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) {
        spans.push([at, at + secret.length]);
      }
    }
  }
}
