import Big from 'big.js';
import type { Json } from '../../core/call/json';
import { numberIn } from './numbers';

/** An exact sum of the numbers as the journal spells them, in quotes or not: 0.1 and 0.2 make 0.3. */
export interface Total {
  /** As text, so that it can be posted between threads. */
  sum: string;
  numbers: number;
  /** Values that are not numbers, and so are not in the sum. */
  others: number;
  /** Calls that have no value there but were cut, so that they may have had one. */
  cut: number;
  /** Calls in the sum that are recorded as successes, though their answer reads as an error. */
  errorAnswers: number;
}

export function totalOf(values: Json[], cut = 0, errorAnswers = 0): Total {
  const present = values.filter((value) => value !== null);
  const numbers = present.flatMap((value) => (typeof value === 'object' ? [] : (numberIn(String(value)) ?? [])));
  return { sum: sumOf(numbers), numbers: numbers.length, others: present.length - numbers.length, cut, errorAnswers };
}

export function addTotals(totals: Total[]): Total {
  const all = (name: Exclude<keyof Total, 'sum'>) => totals.reduce((count, total) => count + total[name], 0);
  return {
    sum: sumOf(totals.map(({ sum }) => sum)),
    numbers: all('numbers'),
    others: all('others'),
    cut: all('cut'),
    errorAnswers: all('errorAnswers'),
  };
}

const sumOf = (numbers: string[]) => numbers.reduce((sum, number) => sum.plus(number), Big(0)).toFixed();

/** `-1,234.5` */
export const formatTotal = ({ sum }: Total): string =>
  sum.replace(/\d+/, (whole) => BigInt(whole).toLocaleString('en-US'));
