import type { Target } from '../call/target';
import { hidingInAct } from './evaluate/acts';
import type { Scope } from './evaluate/scope';
import type { Act, Condition } from './policy';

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
export function targetsOf(condition: Condition | undefined, scope: Pick<Scope, 'action' | 'stored'>): Target[] {
  const { action, stored } = scope;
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
