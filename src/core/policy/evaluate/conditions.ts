import { PLACE } from '../../call/action';
import { prove } from '../../logic/prove';
import { ConditionError, Undetermined } from '../errors';
import { eachElement } from '../lookup';
import type { AnyElement, Comparison, Condition, Goal, Presence, Quantified, Scalar, Test } from '../policy';
import { composed } from '../../text/composed';
import { judgeAct } from './acts';
import { requireReal } from './call';
import { compare } from './compare';
import { judgeOrigin } from './origins';
import { type Scope, spend } from './scope';
import { certainValue, overList, valueOf } from './terms';
import { dependOn, type Truth, Uncertain } from './uncertain';

/** In characters, roughly. It keeps a record with two decisions well inside a journal's line. */
const LARGEST_PROOFS = 200_000;

/** Undefined if one of them is missing. */
export function goalValues({ terms }: Goal, scope: Scope): Scalar[] | undefined {
  const values = terms.map((term) => {
    const found = certainValue(term, scope) ?? null;
    if (typeof found === 'object' && found !== null)
      throw new ConditionError({ term, found, wanted: 'a single value' });
    return composed(found);
  });
  return values.includes(null) ? undefined : values;
}

function judgeGoal(goal: Goal, scope: Scope): Truth {
  const values = goalValues(goal, scope);
  if (!values) return undefined;
  const { row, size, unknown } = prove(goal, values, scope);
  scope.proofSize += size;
  if (scope.proofSize > LARGEST_PROOFS)
    throw new ConditionError(`the proof of ${goal.predicate} is too large to record`);
  return row ? true : unknown ? undefined : false;
}

/** Reading a long text again for each element of a list is work too. */
const CHARACTERS_A_STEP = 64;

function judgeComparison(comparison: Comparison, scope: Scope): Truth {
  const [a, b] = [valueOf(comparison.left, scope), valueOf(comparison.right, scope)];
  if (scope.bound && typeof a === 'string') spend(scope, a.length / CHARACTERS_A_STEP);
  return compare(comparison, a, b, {
    replaying: scope.replaying,
    spend: (steps) => spend(scope, steps),
    place() {
      for (const member of PLACE) requireReal(scope, [member], comparison.text);
      return scope.action;
    },
  });
}

function judgePresence({ of, present }: Presence, scope: Scope): Truth {
  const value = valueOf(of, scope, true) ?? null;
  return value instanceof Uncertain ? dependOn(value.doubt, scope.replaying) : (value !== null) === present;
}

function judgeTest(test: Test, scope: Scope): Truth {
  switch (test.kind) {
    case 'comparison':
      return judgeComparison(test, scope);
    case 'presence':
      return judgePresence(test, scope);
    case 'goal':
      return judgeGoal(test, scope);
    case 'act':
      return judgeAct(test, scope);
    case 'origin':
      return judgeOrigin(test, scope);
  }
}

function judgeQuantified(test: Quantified, scope: Scope): Truth {
  const truths = overList(test, test.condition, scope, () => judge(test.condition, scope));
  if (!Array.isArray(truths)) return truths && dependOn(truths.doubt, scope.replaying);
  const decisive = test.quantifier === 'any';
  return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
}

/**
 * Tries every element, so that a malformed one is never passed over. It leaves `scope.indexes` at the first element
 * that gave the answer, or that was malformed.
 */
function judgeElements({ list, test }: AnyElement, scope: Scope): Truth {
  const rank = (truth: Truth) => (truth === undefined ? 1 : truth ? 2 : 0);
  let best: { truth: Truth; indexes: number[]; proofSize: number } | undefined;
  const { proofSize } = scope;
  eachElement(scope.action, list, (indexes) => {
    Object.assign(scope, { indexes, proofSize });
    const truth = judgeTest(test, scope);
    if (!best || rank(truth) > rank(best.truth)) best = { truth, indexes, proofSize: scope.proofSize };
  });
  scope.indexes = best?.indexes ?? [];
  scope.proofSize = best?.proofSize ?? proofSize;
  return best ? best.truth : false;
}

/** In replay, a test that cannot be told is given back if it could not have been an error. */
export function judgeOrDoubt(condition: Condition, scope: Scope): Truth | Undetermined {
  try {
    return judge(condition, scope);
  } catch (error) {
    const isTest = (condition.kind === 'not' ? condition.of : condition).kind === 'origin';
    if (error instanceof Undetermined && error.cannotFail && isTest) return error;
    throw error;
  }
}

/** `and` and `or` stop early, left to right, and carry unknown as SQL does. */
function judgeParts(parts: Condition[], decisive: boolean, scope: Scope): Truth {
  let result: Truth | Undetermined = !decisive;
  for (const part of parts) {
    let truth: Truth | Undetermined;
    try {
      truth = judgeOrDoubt(part, scope);
    } catch (error) {
      // This part may never have been reached.
      throw result instanceof Undetermined ? new Undetermined(result.reason, result.needs) : error;
    }
    if (truth === decisive) return decisive;
    if (truth !== !decisive && !(result instanceof Undetermined)) result = truth;
  }
  if (result instanceof Undetermined) throw result;
  return result;
}

export function judge(condition: Condition, scope: Scope): Truth {
  if (condition.kind === 'not') {
    const truth = judge(condition.of, scope);
    return truth === undefined ? undefined : !truth;
  }
  if ('parts' in condition) return judgeParts(condition.parts, condition.kind === 'or', scope);
  if (!scope.bound) scope.met?.push(condition);
  if (condition.kind === 'any') return judgeElements(condition, scope);
  return condition.kind === 'quantified' ? judgeQuantified(condition, scope) : judgeTest(condition, scope);
}

/** A whole condition, with its limits on work afresh. Throws a ConditionError or, in replay, an Undetermined. */
export function truthOf(condition: Condition, scope: Scope): Truth {
  scope.proofSize = scope.steps = scope.work = 0;
  return judge(condition, scope);
}
