import type { Place } from '../../call/action';
import type { Json } from '../../call/json';
import { jsonText } from '../../journal/canonical';
import { pathInside, pathLike, textLike } from '../../shell/paths';
import { ConditionError } from '../errors';
import { once } from '../once';
import type { Comparison, Term } from '../policy';
import { typeOf } from '../values';
import { composed } from '../../text/composed';
import { boundsOf, requireNumber } from './numbers';
import { dependOn, doubtOf, type Truth, Uncertain, type Value } from './uncertain';

/** What a comparison needs besides its two values. */
export interface Comparing {
  replaying: boolean;
  /** Where the call is made, which says what its paths mean. */
  place(): Place;
  /** Throws once too much work has been done. */
  spend(steps: number): void;
}

const LONG_TEXT = 1000;

const canonical = once((value: object) => composed(jsonText(value)));
const keyOf = (value: Json) =>
  typeof value === 'object' && value !== null ? canonical(value) : JSON.stringify(composed(value));

const survey = once((members: Json[]) => ({
  types: [...new Set(members.filter((each) => each !== null).map(typeOf))],
  keys: new Set(members.map(keyOf)),
}));

/** The term that a `let` names. */
export const writtenOut = (term: Term): Term => (term.kind === 'let' ? writtenOut(term.of) : term);

function text(term: Term, found: Json): string {
  if (typeof found !== 'string') throw new ConditionError({ term, found, wanted: 'text' });
  return found;
}

function isEqual({ left, right }: Comparison, a: Json, b: Json): boolean {
  if (typeOf(a) === typeOf(b)) return typeof a === 'object' ? keyOf(a) === keyOf(b) : a === b;
  throw new ConditionError(
    ['reference', 'variable', 'member', 'element', 'earlier'].includes(writtenOut(left).kind)
      ? { term: left, found: a, wanted: typeOf(b) }
      : { term: right, found: b, wanted: typeOf(a) },
  );
}

/** A value of a type that the list has no member of is malformed, not merely absent from it. */
function isMember(member: Term, found: Json, list: Term, members: Json): boolean {
  if (!Array.isArray(members)) throw new ConditionError({ term: list, found: members, wanted: 'a list' });
  const { types, keys } = survey(members);
  if (writtenOut(list).kind !== 'literal' && types.some((type) => type !== typeOf(found)))
    throw new ConditionError({ term: list, found: members, wanted: `a list in which each value is ${typeOf(found)}` });
  if (types.length > 0 && !types.includes(typeOf(found)))
    throw new ConditionError({ term: member, found, wanted: types.join(' or ') });
  return keys.has(keyOf(found));
}

function isQuotedText(term: Term): boolean {
  const named = writtenOut(term);
  return named.kind === 'literal' && typeof named.value === 'string';
}

/** Texts are put in order only against a text in the policy, such as a date. Otherwise "9" > "10" could pass. */
function inOrder({ operator, left, right }: Comparison, a: Json, b: Json): boolean {
  const read = isQuotedText(left) || isQuotedText(right) ? text : requireNumber;
  const [x, y] = [read(left, a), read(right, b)];
  return operator === '<' ? x < y : operator === '<=' ? x <= y : operator === '>' ? x > y : x >= y;
}

function testPath({ operator, left, right }: Comparison, path: string, other: string, comparing: Comparing): Truth {
  const named = writtenOut(left);
  const isHost = operator === 'like' && named.kind === 'function' && named.name === 'host';
  // Each comma in braces may double the patterns to try, up to a limit.
  const patterns = operator === 'like' && other.includes('{') ? Math.min(256, 2 ** other.split(',', 9).length) : 1;
  comparing.spend(((path.length + 1) * (other.length + 1) * patterns) / 16);
  const place = isHost ? undefined : comparing.place();
  try {
    const truth = isHost ? textLike(path, other) : (operator === 'like' ? pathLike : pathInside)(path, other, place);
    return truth === 'unknown' ? undefined : truth;
  } catch {
    throw new ConditionError({ term: right, found: other, wanted: 'a pattern that can be tried' });
  }
}

function check(comparison: Comparison, a: Json, b: Json, comparing: Comparing): Truth {
  const { operator, left, right, pattern } = comparison;
  switch (operator) {
    case '=':
    case '!=':
      return isEqual(comparison, a, b) === (operator === '=');
    case '<':
    case '<=':
    case '>':
    case '>=':
      return inOrder(comparison, a, b);
    case 'in':
      return isMember(left, a, right, b);
    case 'contains':
      return Array.isArray(a) ? isMember(right, b, left, a) : text(left, a).includes(text(right, b));
    case 'contains text':
      return text(left, a).includes(text(right, b));
    case 'starts with':
      return text(left, a).startsWith(text(right, b));
    case 'ends with':
      return text(left, a).endsWith(text(right, b));
    case 'matches':
      comparing.spend(pattern?.cost(text(left, a).length) ?? 0);
      return pattern?.test(text(left, a));
    case 'inside':
    case 'like':
      return testPath(comparison, text(left, a), text(right, b), comparing);
  }
}

const isNumeric = (value: Json | Uncertain): value is number | Uncertain =>
  typeof value === 'number' || (value instanceof Uncertain && (value.least > -Infinity || value.most < Infinity));

/** The result, if it is the same for all values within the bounds. */
function despiteDoubt(comparison: Comparison, a: Json | Uncertain, b: Json | Uncertain): Truth {
  const { operator, left, right } = comparison;
  if (isNumeric(a) && operator === 'in' && Array.isArray(b)) {
    const [least, most] = boundsOf(a);
    return b.every((each) => typeof each === 'number' && (each < least || each > most)) ? false : undefined;
  }
  if (/^[a-z]/.test(operator)) return undefined;
  if (isNumeric(a) && !(b instanceof Uncertain)) requireNumber(right, b);
  if (isNumeric(b) && !(a instanceof Uncertain)) requireNumber(left, a);
  if (!isNumeric(a) || !isNumeric(b)) return undefined;
  const [[aLeast, aMost], [bLeast, bMost]] = [boundsOf(a), boundsOf(b)];
  if (operator === '=' || operator === '!=') {
    if (aMost < bLeast || bMost < aLeast) return operator === '!=';
    return aLeast === bMost && aMost === bLeast ? operator === '=' : undefined;
  }
  const truth = inOrder(comparison, aLeast, bMost);
  return truth === inOrder(comparison, aMost, bLeast) ? truth : undefined;
}

/** Unknown if a value is missing. Throws a ConditionError on one of the wrong type. */
export function compare(comparison: Comparison, a: Value, b: Value, comparing: Comparing): Truth {
  if (a === undefined || a === null || b === undefined || b === null) return undefined;
  if (!(a instanceof Uncertain) && !(b instanceof Uncertain)) {
    // Composing a long text again for each element of a list is work.
    for (const each of [a, b])
      if (typeof each === 'string' && each.length > LONG_TEXT) comparing.spend(each.length / LONG_TEXT);
    return check(comparison, composed(a), composed(b), comparing);
  }
  return despiteDoubt(comparison, a, b) ?? dependOn(doubtOf(a, b), comparing.replaying);
}
