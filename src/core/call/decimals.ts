// Arithmetic on numbers as they are written, so that 0.1 + 0.2 is 0.3 and a sum does not depend on its order.
import Big from 'big.js';

/** A number stands for its shortest decimal spelling, which is the one that JSON gives it. */
export type Exact = number | Big;

/** Whole numbers are most of what is added up, and need no decimals. */
const isWhole = (value: Exact): value is number => Number.isSafeInteger(value);

export function add(a: Exact, b: Exact): Exact {
  if (isWhole(a) && isWhole(b) && isWhole(a + b)) return a + b;
  if (a === 0 || b === 0) return a === 0 ? b : a;
  return Big(a).plus(b);
}

export const subtract = (a: Exact, b: Exact): Exact => add(a, typeof b === 'number' ? 0 - b : b.neg());

export const multiply = (a: Exact, b: Exact): Exact =>
  isWhole(a) && isWhole(b) && isWhole(a * b) ? a * b + 0 : Big(a).times(b);

/** The nearest number, which is exact up to 15 digits. */
export const toNumber = (value: Exact): number => (typeof value === 'number' ? value : value.toNumber() + 0);
