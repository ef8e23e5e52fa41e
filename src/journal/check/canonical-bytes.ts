// One pass over bytes that shows them to be UTF-8 in the form that `canonical` writes, and builds no value.
// Each step takes the place where something begins, and gives the place after it, or UNSURE.
import { decodeExactly } from '../../core/text/decode';

export const UNSURE = -1;

/** A member that the pass looks out for. It notes where the value lies, and is left as it is if there is none. */
export class Member {
  start = UNSURE;
  end = UNSURE;
  /** The members to look out for inside it. */
  readonly inside = new Map<string, Member>();

  /** One that `comesLast` must end its object, whatever its name. */
  constructor(readonly comesLast = false) {}
}

/**
 * A name, from the brace or comma before it to its colon, that was found canonical and in order where it stood. Lines
 * repeat the same few names in the same order, so next time it is enough to find the same bytes after the same name.
 */
class Name {
  /** The names that have come after it. */
  readonly next: Name[] = [];
  /** What stands before the first name of its value, and of the items of its value. */
  opening: Name | undefined = undefined;
  items: Name | undefined = undefined;

  constructor(
    readonly member?: Member,
    readonly start = UNSURE,
    readonly length = 0,
    /** Its first four bytes. */
    readonly head = 0,
  ) {}
}

/** Where names are data, such as ids, no more than this are remembered in one place. */
const MOST_NAMES = 32;
/** The pass recurses, so it leaves anything deeper to a reader that does not. */
const DEEPEST = 200;
/** A whole number of so many digits is a double exactly. */
const SAFE_DIGITS = 15;

export const QUOTE = 34;
export const BACKSLASH = 92;
export const OPENING_BRACE = 123;
export const CLOSING_BRACE = 125;
export const OPENING_BRACKET = 91;
const CLOSING_BRACKET = 93;
export const COMMA = 44;
const COLON = 58;
const ZERO = 48;
const NINE = 57;
const SPACE = 32;
const NOT_ASCII = 128;

const tableOf = (characters: string) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(characters.includes(String.fromCharCode(byte))));
const SHORT_ESCAPES = tableOf('"\\bfnrt');
const IN_LITERAL = tableOf('0123456789+-.eEtrufalsn');
const LONG_ESCAPES = new Set(Array.from({ length: SPACE }, (_, code) => JSON.stringify(String.fromCharCode(code))));
const WORDS = ['true', 'false', 'null'];

export class CanonicalBytes {
  readonly bytes: Uint8Array;
  readonly #words: DataView;
  readonly #lastWord: number;
  readonly #root: Name;

  /** `wanted` holds the members to look out for. The bytes must not change while this is in use. */
  constructor(bytes: Uint8Array, wanted: Member) {
    // A Buffer and a plain array would each slow the code that was compiled for the other.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#lastWord = bytes.length - 4;
    this.#root = new Name(wanted);
  }

  skipObject(at: number): number {
    return this.bytes[at] === OPENING_BRACE ? this.#skipObject(at, this.#root, 0) : UNSURE;
  }

  /** The value of bytes that the pass has been over. */
  parse(start: number, end: number): unknown {
    return JSON.parse(decodeExactly(this.bytes.subarray(start, end)) ?? '');
  }

  /** Whether the same `length` bytes, four or more, lie at both places. The first must be the earlier. */
  areSame(first: number, second: number, length: number): boolean {
    const words = this.#words;
    const last = length - 4;
    if (second + last > this.#lastWord) return false;
    for (let at = 0; at < last; at += 4)
      if (words.getInt32(first + at, true) !== words.getInt32(second + at, true)) return false;
    return words.getInt32(first + last, true) === words.getInt32(second + last, true);
  }

  #skipValue(at: number, of: Name, depth: number): number {
    const byte = this.bytes[at];
    if (byte === QUOTE) return this.#skipString(at);
    if (depth > DEEPEST) return UNSURE;
    if (byte === OPENING_BRACE) return this.#skipObject(at, of, depth + 1);
    return byte === OPENING_BRACKET ? this.#skipList(at, of, depth + 1) : this.#skipLiteral(at);
  }

  #skipObject(at: number, of: Name, depth: number): number {
    const { bytes } = this;
    if (bytes[at + 1] === CLOSING_BRACE) return at + 2;
    let name: Name | undefined = (of.opening ??= new Name());
    do {
      name = this.#knownName(at, name) ?? this.#newName(at, name, of.member);
      if (!name) return UNSURE;
      const start = at + name.length;
      at = bytes[start] === QUOTE ? this.#skipString(start) : this.#skipValue(start, name, depth);
      if (at === UNSURE) return UNSURE;
      const { member } = name;
      if (member) {
        member.start = start;
        member.end = at;
        if (member.comesLast) break;
      }
    } while (bytes[at] === COMMA);
    return bytes[at] === CLOSING_BRACE ? at + 1 : UNSURE;
  }

  #knownName(at: number, { next }: Name): Name | undefined {
    if (at > this.#lastWord) return undefined;
    const head = this.#words.getInt32(at, true);
    for (let index = 0; index < next.length; index++) {
      const name = next[index] as Name;
      if (name.head === head && this.areSame(name.start, at, name.length)) return name;
    }
    return undefined;
  }

  #newName(at: number, before: Name, parent: Member | undefined): Name | undefined {
    const colon = this.bytes[at + 1] === QUOTE ? this.#skipString(at + 1) : UNSURE;
    if (colon === UNSURE || this.bytes[colon] !== COLON) return undefined;
    const member = parent?.inside.get(this.#textAt(at + 1));
    if (before.start !== UNSURE && !member?.comesLast && !this.#ascends(before.start + 1, at + 1)) return undefined;
    const name = new Name(member, at, colon + 1 - at, this.#words.getInt32(at, true));
    if (before.next.length < MOST_NAMES) before.next.push(name);
    return name;
  }

  /** Whether the second name sorts after the first, and so is not the same. */
  #ascends(first: number, second: number): boolean {
    const { bytes } = this;
    for (let at = 1; ; at++) {
      const a = bytes[first + at] as number;
      const b = bytes[second + at] as number;
      // Bytes sort as UTF-16 does only while they are plain ASCII.
      if (a === BACKSLASH || b === BACKSLASH || (a | b) >= NOT_ASCII) break;
      if (a === QUOTE || b === QUOTE) return b !== QUOTE;
      if (a !== b) return a < b;
    }
    return this.#textAt(first) < this.#textAt(second);
  }

  #textAt(start: number): string {
    return this.parse(start, this.#skipString(start)) as string;
  }

  #skipList(at: number, of: Name, depth: number): number {
    const { bytes } = this;
    if (bytes[at + 1] === CLOSING_BRACKET) return at + 2;
    const items = (of.items ??= new Name());
    do {
      at = this.#skipValue(at + 1, items, depth);
      if (at === UNSURE) return UNSURE;
    } while (bytes[at] === COMMA);
    return bytes[at] === CLOSING_BRACKET ? at + 1 : UNSURE;
  }

  #skipString(start: number): number {
    const words = this.#words;
    const lastWord = this.#lastWord;
    let at = start + 1;
    while (at <= lastWord) {
      // Four bytes at once. The lowest top bit that is set is that of the first control, quote, backslash or non-ASCII.
      const word = words.getInt32(at, true);
      const quotes = ((word ^ 0x22222222) - 0x01010101) | 0;
      const backslashes = ((word ^ 0x5c5c5c5c) - 0x01010101) | 0;
      const marks = ((word - 0x20202020) | quotes | backslashes | word) & 0x80808080;
      if (marks === 0) {
        at += 4;
        continue;
      }
      const bit = 24 - Math.clz32(marks & -marks);
      at += bit >> 3;
      if (((word >> bit) & 255) === QUOTE) return at + 1;
      at = this.#skipCharacter(at);
      if (at === UNSURE) return UNSURE;
    }
    while (at !== UNSURE && this.bytes[at] !== QUOTE) at = this.#skipCharacter(at);
    return at === UNSURE ? UNSURE : at + 1;
  }

  /** In a string. The ranges are those of well-formed UTF-8: no surrogate, and no longer spelling than is needed. */
  #skipCharacter(at: number): number {
    const { bytes } = this;
    const lead = bytes[at] ?? 0;
    const second = bytes[at + 1] ?? 0;
    if (lead === BACKSLASH) {
      if (SHORT_ESCAPES[second] === 1) return at + 2;
      return LONG_ESCAPES.has(`"${this.#ascii(at, at + 6)}"`) ? at + 6 : UNSURE;
    }
    if (lead < NOT_ASCII) return lead < SPACE ? UNSURE : at + 1;
    const least = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
    const most = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
    if (lead < 0xc2 || lead > 0xf4 || second < least || second > most) return UNSURE;
    const end = at + (lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);
    for (let next = at + 2; next < end; next++) if ((bytes[next] ?? 0) >> 6 !== 2) return UNSURE;
    return end;
  }

  /** A number, `true`, `false` or `null`. */
  #skipLiteral(start: number): number {
    const { bytes } = this;
    let at = start;
    let byte = bytes[at] ?? 0;
    while (byte >= ZERO && byte <= NINE) byte = bytes[++at] ?? 0;
    const digits = at - start;
    if (digits === 0 || digits > SAFE_DIGITS || IN_LITERAL[byte] === 1) return this.#skipOtherLiteral(start);
    return digits === 1 || bytes[start] !== ZERO ? at : UNSURE;
  }

  #skipOtherLiteral(start: number): number {
    let at = start;
    while (IN_LITERAL[this.bytes[at] ?? 0] === 1) at++;
    // No double is spelt with more than 25 characters.
    const text = at - start > 25 ? '' : this.#ascii(start, at);
    return WORDS.includes(text) || String(Number(text)) === text ? at : UNSURE;
  }

  #ascii(start: number, end: number): string {
    let text = '';
    for (let at = start; at < end; at++) text += String.fromCharCode(this.bytes[at] ?? 0);
    return text;
  }
}
