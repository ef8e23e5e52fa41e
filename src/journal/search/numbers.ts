// Numbers as they are written, since a journal holds an integer past 2^53 as text, and amounts often come as text too.

/** `units` × 10^-`scale` */
export interface Decimal {
  units: bigint;
  scale: number;
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i;
const LONGEST_NUMBER = 400;

export const GROUPED = /^-?\d{1,3}(,\d{3})+(\.\d+)?$/;

/** The number that a text spells, without its commas. Undefined if it spells none. */
export function numberIn(text: string): string | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  if (NUMBER.test(text)) return text;
  return GROUPED.test(text) ? text.replaceAll(',', '') : undefined;
}

/** Takes what `numberIn` gives. */
export function decimalOf(number: string): Decimal {
  const [digits = '', exponent = '0'] = number.toLowerCase().split('e');
  const [whole = '', fraction = ''] = digits.split('.');
  return { units: BigInt(whole + fraction), scale: fraction.length - Number(exponent) };
}

export function unitsAt({ units, scale }: Decimal, finer: number): bigint {
  return scale === finer ? units : units * 10n ** BigInt(finer - scale);
}

/** Negative if `a` is less, 0 if they are equal, and otherwise positive. */
export function compareNumbers(a: string, b: string): number {
  if (a === b) return 0;
  // Rounding never reverses an order, so only numbers that round alike need their digits.
  if (Number(a) !== Number(b)) return Number(a) - Number(b);
  const [x, y] = [decimalOf(a), decimalOf(b)];
  const scale = Math.max(x.scale, y.scale);
  return Number(unitsAt(x, scale) - unitsAt(y, scale));
}
