// Whether one condition holds whenever another does. The answer may be a wrong "no", and is never a wrong "yes".
import type { Json } from '../../core/call/json';
import { once } from '../../core/policy/once';
import type { Comparison, Condition, Operator, Rule, Term } from '../../core/policy/policy';
import { meaningOf } from '../../core/policy/walk';

/** What a test says of one value. An `among` that is not `inside` says that the value is none of these. */
type Limit =
  | { kind: 'among'; values: Json[]; set: Set<Json>; inside: boolean }
  | { kind: 'bound'; sign: 1 | -1; at: number; inclusive: boolean }
  | { kind: 'text'; operator: 'starts with' | 'ends with'; text: string }
  | { kind: 'presence'; present: boolean };

interface Claim {
  kind: 'claim';
  meaning: string;
  /** It also holds when the test is unknown, as under `block` and `ask`. */
  orUnknown: boolean;
  /** The meaning of the one term that `limit` is about. */
  subject?: string;
  limit?: Limit;
}

/** When a rule applies, with every `not` moved onto a test. */
export type Trigger = Claim | { kind: 'and' | 'or'; parts: Trigger[] };

const MIRRORED: Partial<Record<Operator, Operator>> = {
  '=': '=',
  '!=': '!=',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

function limitOf(operator: Operator | undefined, value: Json, negated: boolean): Limit | undefined {
  if (operator === '=' || operator === '!=' || operator === 'in') {
    const values = operator === 'in' && Array.isArray(value) ? value : [value];
    const plain = values.length > 0 && values.every((each) => typeof each !== 'object');
    return plain ? { kind: 'among', values, set: new Set(values), inside: (operator === '!=') === negated } : undefined;
  }
  if (operator === 'starts with' || operator === 'ends with') {
    return typeof value === 'string' && !negated ? { kind: 'text', operator, text: value } : undefined;
  }
  if (typeof value !== 'number' || !operator || !/^[<>]/.test(operator)) return undefined;
  const sign = operator.startsWith('>') === negated ? -1 : 1;
  return { kind: 'bound', sign, at: value, inclusive: operator.endsWith('=') !== negated };
}

function isAlwaysKnown(term: Term): boolean {
  if (term.kind === 'history')
    return term.gives !== 'answer' && term.windowMs !== undefined && term.matches.length === 0 && !term.where;
  return term.kind === 'reference' && ['agent', 'service', 'operation'].includes(String(term.path[0]));
}

function comparisonClaim({ operator, left, right }: Comparison, negated: boolean, claim: Claim): Claim {
  const [subject, other, facing] =
    left.kind === 'literal' ? [right, left, MIRRORED[operator]] : [left, right, operator];
  if (other.kind !== 'literal') return claim;
  const orUnknown = claim.orUnknown && !isAlwaysKnown(subject);
  return { ...claim, orUnknown, subject: meaningOf(subject), limit: limitOf(facing, other.value, negated) };
}

function triggerFrom(condition: Condition, negated: boolean, orUnknown: boolean): Trigger {
  if (condition.kind === 'not') return triggerFrom(condition.of, !negated, orUnknown);
  if ('parts' in condition) {
    const kind = (condition.kind === 'and') === negated ? 'or' : 'and';
    return { kind, parts: condition.parts.map((part) => triggerFrom(part, negated, orUnknown)) };
  }
  const claim: Claim = { kind: 'claim', meaning: `${String(negated)} ${meaningOf(condition)}`, orUnknown };
  if (condition.kind === 'comparison') return comparisonClaim(condition, negated, claim);
  // Whether anything but a part of the call is present may itself be unknown.
  if (condition.kind !== 'presence' || condition.of.kind !== 'reference') return claim;
  const limit: Limit = { kind: 'presence', present: condition.present !== negated };
  return { ...claim, orUnknown: false, subject: meaningOf(condition.of), limit };
}

export const triggerOf = once(({ condition, effect }: Rule): Trigger =>
  condition ? triggerFrom(condition, false, effect !== 'allow') : { kind: 'and', parts: [] },
);

function admits(limit: Limit, value: Json): boolean {
  if (limit.kind === 'presence') return limit.present;
  if (limit.kind === 'among') {
    return limit.inside
      ? limit.set.has(value)
      : limit.values.every((each) => typeof each === typeof value && each !== value);
  }
  if (limit.kind === 'bound') {
    return typeof value === 'number' && (value === limit.at ? limit.inclusive : (value - limit.at) * limit.sign > 0);
  }
  if (typeof value !== 'string') return false;
  return limit.operator === 'starts with' ? value.startsWith(limit.text) : value.endsWith(limit.text);
}

function isWithin(narrow: Limit, wide: Limit): boolean {
  if (narrow.kind === 'among' && narrow.inside) return narrow.values.every((value) => admits(wide, value));
  if (narrow.kind === 'among' && wide.kind === 'among') {
    return !wide.inside && wide.values.every((value) => narrow.set.has(value));
  }
  if (narrow.kind === 'bound' && wide.kind === 'among') {
    return !wide.inside && wide.values.every((value) => typeof value === 'number' && !admits(narrow, value));
  }
  if (narrow.kind === 'bound' && wide.kind === 'bound') {
    return narrow.sign === wide.sign && (admits(wide, narrow.at) || (narrow.at === wide.at && !narrow.inclusive));
  }
  return (
    narrow.kind === 'text' && wide.kind === 'text' && narrow.operator === wide.operator && admits(wide, narrow.text)
  );
}

function claimImplies(given: Claim, wanted: Claim): boolean {
  if (given.orUnknown && !wanted.orUnknown) return false;
  if (given.meaning === wanted.meaning) return true;
  if (given.subject === undefined || given.subject !== wanted.subject) return false;
  const isMissing = given.limit?.kind === 'presence' && !given.limit.present;
  if (wanted.limit?.kind === 'presence') return wanted.limit.present !== isMissing;
  if (isMissing) return wanted.orUnknown;
  return given.limit !== undefined && wanted.limit !== undefined && isWithin(given.limit, wanted.limit);
}

/** Each step spends from `budget`. Once that is gone, the answer is no. */
export function implies(given: Trigger, wanted: Trigger, budget: { steps: number }): boolean {
  if (budget.steps-- <= 0) return false;
  if (wanted.kind === 'and') return wanted.parts.every((part) => implies(given, part, budget));
  if (given.kind === 'or') return given.parts.every((part) => implies(part, wanted, budget));
  if (given.kind === 'claim' && wanted.kind === 'claim') return claimImplies(given, wanted);
  return (
    (given.kind === 'and' && given.parts.some((part) => implies(part, wanted, budget))) ||
    (wanted.kind === 'or' && wanted.parts.some((part) => implies(given, part, budget)))
  );
}
