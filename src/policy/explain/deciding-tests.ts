import { knowledgeOf } from '../../core/logic/prove';
import { judge, judgeOrDoubt, truthOf } from '../../core/policy/evaluate/conditions';
import type { Binding, Scope } from '../../core/policy/evaluate/scope';
import { overList, valueOf } from '../../core/policy/evaluate/terms';
import { type Truth, Uncertain } from '../../core/policy/evaluate/uncertain';
import { lookUp } from '../../core/policy/lookup';
import type { AnyElement, Condition, Quantified, Term, Test } from '../../core/policy/policy';
import { pathText } from '../../core/policy/values';
import { partsOf } from '../../core/policy/walk';
import { isSecret } from './shown-values';

export type Tested = Test | Quantified;

/** A test that gave a condition its answer, and the elements that it was about. */
export interface DecidingTest {
  test: Tested;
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

export function termsOf(test: Tested): Term[] {
  if (test.kind === 'origin') return [test.of];
  return test.kind === 'quantified' ? [test.list] : (partsOf(test) as Term[]);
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

/** The innermost term whose absence leaves this one without a value. A `let` is named as such if it names an answer. */
function missingBehindTerm(term: Term, scope: Scope): string | undefined {
  scope.work = 0;
  const value = valueOf(term, scope) ?? null;
  if (value !== null && !(value instanceof Uncertain)) return undefined;
  const first = (terms: Term[]) =>
    terms.map((each) => missingBehindTerm(each, scope)).find((name) => name !== undefined);
  const own = value === null ? term.text : undefined;
  switch (term.kind) {
    case 'history': {
      const lacksRun = term.windowMs === undefined && scope.action.run === undefined;
      return first(term.matches.map((match) => match.own)) ?? (lacksRun ? 'run' : own);
    }
    case 'let': {
      const inner = missingBehindTerm(term.of, scope);
      return inner === term.of.text ? own : inner;
    }
    case 'member':
      return first(term.of.kind === 'let' ? [term.of, term.key] : [term.key]) ?? own;
    case 'length':
    case 'arithmetic':
      return first(partsOf(term) as Term[]);
    case 'function':
      return first(term.terms) ?? own;
    case 'list-count':
    case 'list-sum':
      return first([term.list]) ?? (value === null ? `a value in ${term.text}` : undefined);
    default:
      return own;
  }
}

/** The name of the value whose absence made a test unknown. */
export function missingIn(test: Tested, scope: Scope): string | undefined {
  const keys = test.kind === 'origin' ? test.source.matches.map(({ own }) => own) : [];
  return [...termsOf(test), ...keys].map((term) => missingBehindTerm(term, scope)).find((name) => name !== undefined);
}

/** The argument whose absence left a goal's clauses undecided, as a condition writes it. */
export function missingBehind(test: Tested, scope: Scope): string | undefined {
  const knowledge = test.kind === 'goal' ? knowledgeOf(test, scope) : undefined;
  const name = knowledge?.doubt?.missing.find(
    (path) => /^\w+$/.test(path) && lookUp(scope.action, ['arguments', path]) === undefined,
  );
  return name === undefined || knowledge?.secret ? undefined : pathText(['arguments', name]);
}
