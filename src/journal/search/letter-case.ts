// What "in any letter case" means to a search.
import { ensure } from '../../core/policy/once';

const ASCII = /^[\0-\x7f]*$/;
const BEYOND_ASCII = /[^\0-\x7f]+/g;
const CASED = /\p{Changes_When_Casemapped}/gu;
const MARK = /\p{M}/u;

/**
 * One spelling for texts that differ only in letter case or in how their accents are stored.
 * By way of capitals, `ß` meets `ss` and `ı` meets `i`.
 */
export function foldCase(text: string): string {
  const lower = text.toLowerCase();
  if (ASCII.test(lower)) return lower;
  return lower.toUpperCase().toLowerCase().replaceAll('ς', 'σ').replaceAll('i\u0307', 'i').normalize();
}

/** The usual spellings of a folded character, which are one character each. */
export function casesOf(character: string): string[] {
  const cases = new Set([character, character.toLowerCase(), character.toUpperCase()]);
  // Greek has two small sigmas.
  if (cases.has('Σ')) cases.add('ς');
  return [...cases].filter((each) => Array.from(each).length === 1);
}

const isUsual = new Map<string, boolean>();

/**
 * The folds of a text's letters that are no usual spelling of them, such as `ss` for `ß`. A search that overlaps none
 * of them can read the text without folding it. Undefined if any search must fold it, as where an accent stands alone.
 */
export function unusualFolds(text: string): string[] | undefined {
  const rest = text.match(BEYOND_ASCII)?.join(' ') ?? '';
  if (MARK.test(rest) || rest !== rest.normalize()) return undefined;
  return [...new Set(rest.match(CASED))]
    .filter((letter) => !ensure(isUsual, letter, () => casesOf(foldCase(letter)).includes(letter)))
    .map(foldCase);
}

/** Whether one text can be laid across the other, by a character or more, so that they agree. */
export function overlap(a: string, b: string): boolean {
  for (let shared = 1; shared < Math.min(a.length, b.length); shared++) {
    if (a.endsWith(b.slice(0, shared)) || b.endsWith(a.slice(0, shared))) return true;
  }
  return a.includes(b) || b.includes(a);
}

/** An accented letter can be one character or, as in macOS's file names, a letter and a mark. */
export function formsOf(text: string): string[] {
  return [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])];
}
