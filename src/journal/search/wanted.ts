import type { Json } from '../../core/call/json';
import { foldCase } from './letter-case';
import { compareNumbers, numberIn } from './numbers';
import { matchesParts } from '../../core/text/wildcards';

/** One end of a range: a number, or an ISO date as exact as it was typed. */
export interface Bound {
  kind: 'number' | 'date';
  text: string;
  included: boolean;
}

/** What one alternative of a term asks of a value. */
export type Wanted =
  | { test: 'exactly'; text: string }
  /** In any letter case, with anything at all between the parts, which are folded. */
  | { test: 'like'; parts: string[] }
  | { test: 'range'; low?: Bound; high?: Bound }
  /** Of an approved call's two decisions, only the one that `countedEffect` gives. */
  | { test: 'counted'; text: string };

const WITH_OFFSET = /:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/;

/** A number and its text are the same here, so that an amount sent as a string is still found. */
export function satisfies(value: Json, wanted: Wanted): boolean {
  if (Array.isArray(value)) return value.some((item) => !Array.isArray(item) && satisfies(item, wanted));
  if (typeof value === 'object' && value !== null) return false;
  const text = String(value);
  if (wanted.test === 'range') {
    const within = (bound: Bound | undefined, side: number) => {
      const beyond = bound ? side * compareTo(text, bound) : 1;
      return beyond > 0 || (beyond === 0 && bound?.included === true);
    };
    return within(wanted.low, 1) && within(wanted.high, -1);
  }
  if (wanted.test !== 'like') return text === wanted.text;
  const [only = '', second] = wanted.parts;
  // A text of digits alone may be an id, in which a leading zero counts.
  const isAmount = second === undefined && (typeof value === 'number' || /^-?\d+([.,]|e[+-])\d/.test(text));
  const number = isAmount ? numberIn(only) : undefined;
  if (number !== undefined) return compareTo(text, { kind: 'number', text: number }) === 0;
  return matchesParts(foldCase(text), wanted.parts);
}

/** Negative if the value comes before the bound, positive if after, and NaN if it is of another kind. */
export function compareTo(value: string, { kind, text }: Pick<Bound, 'kind' | 'text'>): number {
  if (kind === 'number') {
    const number = numberIn(value);
    return number === undefined ? NaN : compareNumbers(number, text);
  }
  if (!/^\d{4}-\d\d/.test(value)) return NaN;
  if (WITH_OFFSET.test(value) && WITH_OFFSET.test(text)) return Date.parse(value) - Date.parse(text);
  // A time on the bound's own day is neither before nor after it.
  const [given, bound] = [value.slice(0, text.length).replace(' ', 'T'), text.replace(' ', 'T')];
  return Number(given > bound) - Number(given < bound);
}
