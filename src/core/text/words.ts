// Whether a text holds a value as a whole word. A word runs on through the signs inside a number, an address or an id.
import { MASK } from '../call/masked';
import { composed } from './composed';

/** Scripts that put no space around a word, so that each of their characters has to count as one. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
/** Stands for what was masked or cut. It is part of any word that it touches, which may have gone on there. */
const HIDDEN = '\uffff';
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_${HIDDEN}])`;
const JOINT = String.raw`(?:[.@+%-]|(?<=\d)[,:](?=\d)|['’](?!s\b))`;
const SIGN = String.raw`(?<![\p{L}\p{N}.-])[.-](?=\d)`;
const PIECE = new RegExp(String.raw`(?:${SIGN})?${LETTER}+(?:${JOINT}${LETTER}+)*|\S`, 'gu');
const IS_WORD = new RegExp(LETTER, 'u');
const NUMBER = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)?(?:\.\d+)?$/;

/** A text in lower case, as its words and the other signs between them. */
export interface Words {
  pieces: string[];
  /** The pieces, each between line breaks, and with a blank one for the space between two. */
  spelt: string;
}

export function wordsOf(text: string, isCut = false): Words {
  const plain = composed(text).replaceAll(MASK, HIDDEN).toLowerCase().trim().replace(/\s+/g, ' ');
  // A cut text ends in `… 1,234 more characters`.
  const whole = isCut
    ? plain.slice(0, Math.max(0, plain.lastIndexOf('…'))).replace(/[.,:@+%'’-]$/, '') + HIDDEN
    : plain;
  return { pieces: whole.match(PIECE) ?? [], spelt: `\n${whole.replace(PIECE, '$&\n').replaceAll(' ', ' \n')}` };
}

/** What a number is looked up by. No piece of a text is spelt like this. */
const numberKey = (number: number) => `# ${number}`;

/** All that a text can be looked up by: its pieces, and the numbers that they spell, such as 1500 for `1,500.00`. */
export function keysIn({ pieces }: Words): string[] {
  const numbers = pieces.filter((piece) => NUMBER.test(piece)).map((piece) => Number(piece.replaceAll(',', '')));
  return [...pieces, ...numbers.filter((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER).map(numberKey)];
}

/** A value to look for. Only a text that has all its `keys` can hold it. */
export interface Phrase {
  keys: string[];
  isIn(text: Words): boolean;
}

export function phraseOf(value: string | number): Phrase {
  if (typeof value === 'number') return { keys: [numberKey(value)], isIn: () => true };
  const { pieces, spelt } = wordsOf(value);
  const isPath = pieces.includes('/');
  return {
    // No text has the empty key.
    keys: pieces.length === 0 || spelt.includes(HIDDEN) ? [''] : [...new Set(pieces)],
    isIn({ spelt: text }) {
      for (let at = text.indexOf(spelt); at >= 0; at = text.indexOf(spelt, at + 1)) {
        const end = at + spelt.length;
        if (!isPath || !pathGoesOn(text.slice(Math.max(0, at - 3), at), spelt, text.slice(end, end + 4))) return true;
      }
      return false;
    },
  };
}

/** A path or URL is not whole where it is only the start or the end of a longer one. */
function pathGoesOn(before: string, path: string, after: string): boolean {
  const isLetter = (text = '') => IS_WORD.test(text);
  if (isLetter(before.at(-1)) || isLetter(after[0])) return true;
  if (/^[/?#&=]/.test(after) && isLetter(after[2])) return true;
  return before.endsWith('/') && isLetter(before[0]) && isLetter(path[1]);
}
