// Numbers as they are written, since a journal holds an integer past 2^53 as text, and amounts often come as text too.
import Big from 'big.js';

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i;
const LONGEST_NUMBER = 400;

export const GROUPED = /^-?\d{1,3}(,\d{3})+(\.\d+)?$/;

/** The number that a text spells, without its commas or a plus sign. Undefined if it spells none. */
export function numberIn(text: string): string | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  if (NUMBER.test(text)) return text.startsWith('+') ? text.slice(1) : text;
  return GROUPED.test(text) ? text.replaceAll(',', '') : undefined;
}

/** Negative if `a` is less, 0 if they are equal, and otherwise positive. */
export function compareNumbers(a: string, b: string): number {
  if (a === b) return 0;
  // Rounding never reverses an order, so only numbers that round alike need their digits.
  return Number(a) === Number(b) ? Big(a).cmp(b) : Number(a) - Number(b);
}
