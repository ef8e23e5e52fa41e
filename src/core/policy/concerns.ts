// All that a person is asked about in one call. Finding it changes no decision.
import type { Concern } from '../call/decision';
import type { Json } from '../call/json';
import type { Masked } from '../call/masked';
import type { Target } from '../call/target';
import { unlessUnreadable } from './errors';
import { evaluate, type Evaluation } from './evaluate';
import { hidingInAct } from './evaluate/acts';
import { truthOf } from './evaluate/conditions';
import type { Scope } from './evaluate/scope';
import { valueOf } from './evaluate/terms';
import { Uncertain } from './evaluate/uncertain';
import type { Act, Condition, Rule, Ruling } from './policy';
import { defaultLineFor } from './sections';

/** Gives a rule's error in words that may be stored. */
type ExplainError = (rules: Rule[], evaluation: Evaluation, scope: Scope) => Masked<Pick<Concern, 'error'>>;

/** The values at the paths after `remember`, unless one is missing, masked or cut. Only the stored call is read. */
function namedValues({ remember = [] }: Ruling, scope: Scope): Pick<Concern, 'values'> {
  const stored: Scope = { ...scope, action: scope.stored.value, replaying: true, bound: undefined, work: 0 };
  const values: [string, Json][] = [];
  for (const term of remember) {
    const value = unlessUnreadable(() => valueOf(term, stored)) ?? null;
    if (value === null || value instanceof Uncertain) return {};
    values.push([term.text, value]);
  }
  return values.length > 0 ? { values: Object.fromEntries(values) } : {};
}

/** The tests of what the call does that count towards a condition, each with whether a `not` turns it round. */
function actsIn(condition: Condition, isNegated = false): { act: Act; isNegated: boolean }[] {
  if (condition.kind === 'not') return actsIn(condition.of, !isNegated);
  if ('parts' in condition) return condition.parts.flatMap((part) => actsIn(part, isNegated));
  return condition.kind === 'act' ? [{ act: condition, isNegated }] : [];
}

const keyOf = (target: Target) => JSON.stringify([target.effect, target.reach, 'covers' in target && target.covers]);

/**
 * Every target of the `does`, `runs`, `touches` and `writes` tests in a condition that applied. Their words come from
 * the stored call, so they hold no secret. The list is empty if no such test found anything.
 */
function targetsOf(condition: Condition | undefined, { action, stored }: Scope): Target[] {
  const reach = hidingInAct(stored);
  return (condition ? actsIn(condition) : []).flatMap(({ act, isNegated }): Target[] => {
    const real = act.targets(action, isNegated);
    if (!reach || real.length === 0) return real;
    // Only a target that the stored call shows too can be kept.
    const wanted = new Set(real.map(keyOf));
    const kept = act.targets(stored.value, isNegated).filter((each) => 'covers' in each && wanted.has(keyOf(each)));
    const found = new Set(kept.map(keyOf));
    const hidden = real.filter((each) => !found.has(keyOf(each)));
    // An effect's name comes from the policy or from a table, never from the call.
    const effects = new Set(hidden.map(({ effect }) => effect));
    return [...kept, ...Array.from(effects, (effect) => ({ effect, shown: `${effect} (partly ${reach})`, reach }))];
  });
}

/** Whether the condition holds only through tests that have targets. `does "deploy" or amount > 5` may not. */
function restsOnTargets(condition: Condition, scope: Scope, isNegated = false): boolean {
  if (condition.kind === 'not') return restsOnTargets(condition.of, scope, !isNegated);
  if (!('parts' in condition)) return condition.kind === 'act';
  const rests = (part: Condition) => restsOnTargets(part, scope, isNegated);
  const fails = (part: Condition) => unlessUnreadable(() => truthOf(part, scope)) === isNegated;
  const needsAll = (condition.kind === 'and') !== isNegated;
  return needsAll ? condition.parts.some(rests) : condition.parts.every((part) => rests(part) || fails(part));
}

function concernOf(rule: Rule, scope: Scope): Concern {
  const { effect, line, text, because, condition } = rule;
  const targets = targetsOf(condition, scope);
  scope.bound = undefined;
  if (condition && targets.length > 0 && !restsOnTargets(condition, scope))
    targets.push({ effect: condition.text, shown: `meets ${condition.text}`, reach: 'arguments' });
  return {
    effect: effect === 'ask' ? 'ask' : 'block',
    rule: { line, text },
    ...(because !== undefined && { because }),
    ...(targets.length > 0 ? { targets } : condition && because === undefined && { when: condition.text }),
    ...namedValues(rule, scope),
  };
}

/**
 * For a call that `first` asks about, or the default if there is no `first`: that, and each later `ask` that applies,
 * up to the first `allow` that does. A `block` that applies, or a rule that cannot be tried, is the last concern.
 */
export function concernsOf(
  rules: Rule[],
  first: Rule | undefined,
  scope: Scope,
  explain: ExplainError,
): Masked<Concern[]> {
  if (!first) {
    const line = defaultLineFor(scope.policy, scope.action.agent);
    return { value: [{ effect: 'ask', ...(line && namedValues(line, scope)) }], masked: [], cut: [] };
  }
  const concerns = [concernOf(first, scope)];
  const masked: string[] = [];
  for (const rule of rules.slice(rules.indexOf(first) + 1)) {
    const evaluation = evaluate({ rules: [rule], default: 'allow' }, scope);
    if (!evaluation.rule) continue;
    if (evaluation.error) {
      const said = explain([rule], evaluation, scope);
      if (said.masked.includes('/error')) masked.push(`/${concerns.length}/error`);
      const error = said.value.error ?? evaluation.error.message;
      concerns.push({ effect: 'block', rule: { line: rule.line, text: rule.text }, error });
    } else if (rule.effect !== 'allow') concerns.push(concernOf(rule, scope));
    if (evaluation.effect !== 'ask') break;
  }
  return { value: concerns, masked, cut: [] };
}
