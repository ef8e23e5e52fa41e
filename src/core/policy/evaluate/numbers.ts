import type { Json } from '../../call/json';
import { ConditionError } from '../errors';
import { add, multiply, subtract, toNumber } from '../../call/decimals';
import type { Sign, Term } from '../policy';
import { doubtOf, Uncertain, type Value } from './uncertain';

/** Undefined if it is missing. */
export type Operand = number | Uncertain | undefined;

export function requireNumber(term: Term, found: Json): number {
  if (typeof found !== 'number') throw new ConditionError({ term, found, wanted: 'a number' });
  return found;
}

export function operandOf(term: Term, value: Value): Operand {
  return value === undefined || value === null
    ? undefined
    : value instanceof Uncertain
      ? value
      : requireNumber(term, value);
}

export const boundsOf = (value: number | Uncertain): [number, number] =>
  value instanceof Uncertain ? [value.least, value.most] : [value, value];

const EXACT = { '+': add, '-': subtract, '*': multiply };

function apply(x: number, sign: Sign | 'min' | 'max', y: number): number {
  if (sign === 'min' || sign === 'max') return Math[sign](x, y);
  if (Number.isFinite(x) && Number.isFinite(y)) return toNumber(EXACT[sign](x, y));
  const result = sign === '*' ? x * y : sign === '+' ? x + y : x - y;
  // No bound is ever reached, so 0 times one is 0, and the other pairs of bounds cover the rest.
  return Number.isNaN(result) ? 0 : result;
}

export function calculate(a: Operand, sign: Sign | 'min' | 'max', b: Operand): Operand {
  if (a === undefined || b === undefined) return undefined;
  if (typeof a === 'number' && typeof b === 'number') {
    const result = apply(a, sign, b);
    if (!Number.isFinite(result)) throw new ConditionError('a calculation gave a number that is too large');
    return result;
  }
  // A value with no bounds may be missing, or no number at all.
  if ([a, b].some((each) => boundsOf(each).every((bound) => !Number.isFinite(bound))))
    return new Uncertain(doubtOf(a, b));
  const corners = boundsOf(a).flatMap((x) => boundsOf(b).map((y) => apply(x, sign, y)));
  return new Uncertain(doubtOf(a, b), Math.min(...corners), Math.max(...corners));
}

export function arithmetic({ first, rest }: Term & { kind: 'arithmetic' }, valueOf: (term: Term) => Value): Operand {
  let result = operandOf(first, valueOf(first));
  for (const { sign, term } of rest) result = calculate(result, sign, operandOf(term, valueOf(term)));
  return result;
}

/** A list's elements, or a text's code points. */
export function lengthOf(term: Term, found: Value): Operand {
  if (found === undefined || found === null) return undefined;
  if (found instanceof Uncertain) return new Uncertain(found.doubt);
  if (typeof found === 'string') return found.length - (found.match(/[\ud800-\udbff]/g)?.length ?? 0);
  if (Array.isArray(found)) return found.length;
  throw new ConditionError({ term, found, wanted: 'text or a list' });
}
