import { judge, judgeOrDoubt, truthOf } from '../../core/policy/evaluate/conditions';
import type { Binding, Scope } from '../../core/policy/evaluate/scope';
import { overList } from '../../core/policy/evaluate/terms';
import type { Truth } from '../../core/policy/evaluate/uncertain';
import type { AnyElement, Condition, Quantified, Term, Test } from '../../core/policy/policy';
import { isSecret } from './shown-values';

/** A test that gave a condition its answer, and the elements that it was about. */
export interface DecidingTest {
  test: Test | Quantified;
  truth: Truth;
  indexes: readonly number[];
  bound?: Binding;
  /** Set if it was tried on the elements of a list with `[*]`. */
  over?: AnyElement;
}

/** Points the scope at the ground's elements. */
export function enterScopeOf(ground: DecidingTest, scope: Scope): DecidingTest {
  scope.indexes = ground.indexes;
  scope.bound = ground.bound;
  scope.work = 0;
  return ground;
}

export function termsOf(test: Test | Quantified): Term[] {
  switch (test.kind) {
    case 'comparison':
      return [test.left, test.right];
    case 'goal':
      return test.terms;
    case 'presence':
    case 'origin':
      return [test.of];
    case 'quantified':
      return [test.list];
    case 'act':
      return [];
  }
}

/** The first element that gave the answer, if one did. Which one passed a test with a masked value would tell of it. */
function settlingElement(test: Quantified, truth: Truth, scope: Scope): Binding | undefined {
  if (truth === (test.quantifier === 'every') || isSecret(test, scope)) return undefined;
  scope.work = 0;
  const found = overList(test, test.condition, scope, () =>
    judge(test.condition, scope) === truth ? scope.bound : undefined,
  );
  return Array.isArray(found) ? found.find(Boolean) : undefined;
}

/** The one part that settled an `and` or `or`, or all the parts if it took them all. */
export function decidingTestsOf(condition: Condition, scope: Scope): DecidingTest[] {
  if (condition.kind === 'not') return decidingTestsOf(condition.of, scope);
  const { bound } = scope;
  const truth = truthOf(condition, scope);
  if (condition.kind === 'any')
    return [{ test: condition.test, truth, indexes: scope.indexes, bound, over: condition }];
  if ('parts' in condition) {
    const settles = (part: Condition) => {
      scope.proofSize = scope.steps = scope.work = 0;
      return judgeOrDoubt(part, scope) === truth;
    };
    const settling = truth === (condition.kind === 'and') ? undefined : condition.parts.find(settles);
    return (settling ? [settling] : condition.parts).flatMap((part) => decidingTestsOf(part, scope));
  }
  const element = condition.kind === 'quantified' && settlingElement(condition, truth, scope);
  if (!element) return [{ test: condition, truth, indexes: [], bound }];
  scope.bound = element;
  const grounds = decidingTestsOf(condition.condition, scope);
  scope.bound = bound;
  return grounds;
}
