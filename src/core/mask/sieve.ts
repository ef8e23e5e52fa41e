// Only for speed: one pass over a text finds the places where each of many patterns may begin, and each is tried only
// there. A property test holds that equal to a search of the whole text.
import { ensure } from '../policy/once';
import { matchAt } from './reach';
import { eachMatch } from './spans';

/** A place is known by the low five bits of four characters, which are the same in either letter case. */
const WIDTH = 4;
const CODES = 32 ** WIDTH;
const nextCode = (code: number, unit: number) => ((code << 5) | (unit & 31)) & (CODES - 1);

/** The opening of a group, a class, an escape, a count, or one character. */
const TOKEN = /\((?:\?<?[=!]|\?:)?|\[(?:\\.|[^\]\\])*\]|\\.|(?:[?*+]|\{[\d,]+\})\??|./g;
/** Stands where a match may go on in too many ways to list. */
const ANY = '…';

/** What a token that is no group may match. */
function textsOf(token: string): string[] {
  if (/^(?:\\b|\^|\$)$/.test(token)) return [''];
  if (/^\[[\w?&.]+\]$/.test(token)) return token.slice(1, -1).split('');
  return /^(?:\\\W|[\w !"#%&',/:;<=>@-])$/.test(token) ? [token.slice(-1)] : [ANY];
}

/** Takes the tokens up to the end of a group, and gives the first characters of what they may match. */
function beginningsOfGroup(tokens: string[]): string[] {
  const ended: string[] = [];
  let heads = [''];
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === '|') {
      ended.push(...heads);
      heads = [''];
      continue;
    }
    let texts = token.startsWith('(') ? beginningsOfGroup(tokens) : textsOf(token);
    if (/^\(.+[=!]$/.test(token)) texts = [''];
    const count = /^(?:[?*+]|\{\d)/.test(tokens[0] ?? '') ? (tokens.shift() ?? '') : '';
    if (count.startsWith('?')) texts = ['', ...texts];
    else if (count !== '') texts = /^(?:\*|\{0)/.test(count) ? [ANY] : texts.map((text) => text + ANY);
    heads = [...new Set(heads.flatMap((head) => texts.map((text) => (head + text).slice(0, WIDTH))))];
  }
  return [...ended, ...heads];
}

/** Every match of the pattern begins with one of these, in some letter case. */
export function beginningsOf({ source }: RegExp): string[] {
  return [...new Set(beginningsOfGroup(source.match(TOKEN) ?? []).map((text) => text.split(ANY)[0] ?? ''))];
}

function codesOf(beginning: string): number[] {
  const free = 32 ** (WIDTH - beginning.length);
  const code = beginning.split('').reduce((before, character) => nextCode(before, character.charCodeAt(0)), 0);
  return Array.from({ length: free }, (_, rest) => code * free + rest);
}

export class Sieve {
  /** Each sifted pattern, and its twin that matches only where it is told to. */
  readonly sticky = new Map<RegExp, RegExp>();
  private readonly byCode = new Map<number, RegExp[]>();
  private readonly isTaken = new Uint8Array(CODES);

  /** A pattern that may begin almost anywhere is left out. */
  constructor(patterns: RegExp[]) {
    for (const pattern of patterns) {
      const beginnings = beginningsOf(pattern);
      if (beginnings.some(({ length }) => length < 2)) continue;
      this.sticky.set(pattern, new RegExp(pattern, `${pattern.flags.replace('g', '')}y`));
      for (const code of new Set(beginnings.flatMap(codesOf))) {
        ensure(this.byCode, code, (): RegExp[] => []).push(pattern);
        this.isTaken[code] = 1;
      }
    }
  }

  /** For each pattern that may match, the places where it may. Undefined if none may. */
  startsIn(text: string): Map<RegExp, number[]> | undefined {
    const [{ isTaken }, { length }] = [this, text];
    let starts: Map<RegExp, number[]> | undefined;
    for (let end = 1, code = 0; end < length + WIDTH; end++) {
      code = nextCode(code, end <= length ? text.charCodeAt(end - 1) : 0);
      if (isTaken[code] === 0 || end < WIDTH) continue;
      starts ??= new Map();
      for (const pattern of this.byCode.get(code) ?? []) ensure(starts, pattern, (): number[] => []).push(end - WIDTH);
    }
    return starts;
  }
}

/** A text to search. With no sieve, or for a pattern that the sieve lacks, all of it is searched. */
export class SiftedText {
  private readonly starts?: Map<RegExp, number[]>;

  constructor(
    readonly text: string,
    private readonly sieve?: Sieve,
  ) {
    this.starts = sieve?.startsIn(text);
  }

  /** None of the sieve's patterns can match. */
  get isClear(): boolean {
    return this.sieve !== undefined && this.starts === undefined;
  }

  has(pattern: RegExp): boolean {
    const sticky = this.sieve?.sticky.get(pattern);
    if (!sticky) return this.text.search(pattern) >= 0;
    return (this.starts?.get(pattern) ?? []).some((start) => matchAt(sticky, this.text, start) !== '');
  }

  /** As `eachMatch`. */
  each(pattern: RegExp, visit: (match: RegExpExecArray) => void): void {
    const sticky = this.sieve?.sticky.get(pattern);
    if (!sticky) {
      eachMatch(pattern, this.text, visit);
      return;
    }
    pattern.lastIndex = 0;
    for (const start of this.starts?.get(pattern) ?? []) {
      if (start < pattern.lastIndex) continue;
      sticky.lastIndex = start;
      const match = sticky.exec(this.text);
      if (!match) continue;
      pattern.lastIndex = sticky.lastIndex;
      visit(match);
    }
  }
}
