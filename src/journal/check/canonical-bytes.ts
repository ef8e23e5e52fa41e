// One pass over bytes that shows them to be UTF-8 in the form that `canonical` writes, and builds no value.
// Each step takes the place where something begins, and gives the place after it, or UNSURE.
import { decodeExactly } from '../../core/text/decode';

export const UNSURE = -1;

/** A member that the pass looks out for. It notes where the value lies, and is left as it is if there is none. */
export class Member {
  start = UNSURE;
  end = UNSURE;
  readonly #name: Uint8Array;
  /** The members to look out for inside it, by the first byte of their names. */
  readonly #inside: Member[][] = Array.from({ length: 256 }, () => []);

  /** One that `comesLast` must end its object, whatever its name. */
  constructor(
    name: string,
    parent?: Member,
    readonly comesLast = false,
  ) {
    this.#name = new TextEncoder().encode(name);
    if (parent) parent.#inside[name.charCodeAt(0)]?.push(this);
  }

  /** The one inside it whose name these bytes spell. */
  named(bytes: Uint8Array, start: number, end: number): Member | undefined {
    const candidates = this.#inside[bytes[start] as number] as Member[];
    for (let index = 0; index < candidates.length; index++) {
      const member = candidates[index] as Member;
      const name = member.#name;
      if (name.length !== end - start) continue;
      let at = 1;
      while (at < name.length && name[at] === bytes[start + at]) at++;
      if (at === name.length) return member;
    }
    return undefined;
  }
}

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

  constructor(bytes: Uint8Array) {
    // A Buffer and a plain array would each slow the code that was compiled for the other.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#lastWord = bytes.length - 4;
  }

  /** `wanted` says which members to look out for, if this is an object. */
  skipValue(at: number, wanted: Member | undefined, depth: number): number {
    const byte = this.bytes[at];
    if (byte === QUOTE) return this.#skipString(at);
    if (depth > DEEPEST) return UNSURE;
    if (byte === OPENING_BRACE) return this.#skipObject(at, wanted, depth + 1);
    return byte === OPENING_BRACKET ? this.#skipList(at, depth + 1) : this.#skipLiteral(at);
  }

  /** The value of bytes that the pass has been over. */
  parse(start: number, end: number): unknown {
    return JSON.parse(decodeExactly(this.bytes.subarray(start, end)) ?? '');
  }

  #skipObject(at: number, wanted: Member | undefined, depth: number): number {
    const { bytes } = this;
    if (bytes[at + 1] === CLOSING_BRACE) return at + 2;
    let before = UNSURE;
    do {
      const name = at + 1;
      const colon = bytes[name] === QUOTE ? this.#skipString(name) : UNSURE;
      if (colon === UNSURE || bytes[colon] !== COLON) return UNSURE;
      const member = wanted?.named(bytes, name + 1, colon - 1);
      at = this.skipValue(colon + 1, member, depth);
      if (at === UNSURE) return UNSURE;
      if (member) {
        member.start = colon + 1;
        member.end = at;
        if (member.comesLast) break;
      }
      if (before !== UNSURE && !this.#ascends(before, name)) return UNSURE;
      before = name;
    } while (bytes[at] === COMMA);
    return bytes[at] === CLOSING_BRACE ? at + 1 : UNSURE;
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
    return this.#nameAt(first) < this.#nameAt(second);
  }

  #nameAt(start: number): string {
    return this.parse(start, this.#skipString(start)) as string;
  }

  #skipList(at: number, depth: number): number {
    const { bytes } = this;
    if (bytes[at + 1] === CLOSING_BRACKET) return at + 2;
    do {
      at = this.skipValue(at + 1, undefined, depth);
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
    while ((bytes[at] ?? 0) >= ZERO && (bytes[at] ?? 0) <= NINE) at++;
    const digits = at - start;
    while (IN_LITERAL[bytes[at] ?? 0] === 1) at++;
    const isSmallAndWhole = digits > 0 && digits <= SAFE_DIGITS && at === start + digits;
    if (isSmallAndWhole) return digits === 1 || bytes[start] !== ZERO ? at : UNSURE;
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
