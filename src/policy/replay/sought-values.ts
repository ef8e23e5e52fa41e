// A replay asks history before it decides, so it must know beforehand which values a `comes from` may look for.
import type { Action } from '../../core/call/action';
import type { Masked } from '../../core/call/masked';
import { ANY_INDEX } from '../../core/call/path';
import { unlessUnreadable } from '../../core/policy/errors';
import { storedScope } from '../../core/policy/evaluate/scope';
import { certainValue, overList } from '../../core/policy/evaluate/terms';
import { eachElement } from '../../core/policy/lookup';
import type { HistoryTerm, Policy } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';

/** The values before a term's `comes from`, for each element of the lists that it goes through. */
export function soughtValues(policy: Policy, { sought }: HistoryTerm, stored: Masked<Action>, time?: string) {
  if (!sought) return undefined;
  const { of, loops } = sought;
  const values = new Set<string | number>();
  const scope = storedScope(policy, stored, () => undefined, time);
  const [list = []] = nodesOf(of, 'reference')
    .map(({ path }) => path.slice(0, path.lastIndexOf(ANY_INDEX) + 1))
    .sort((a, b) => b.length - a.length);

  /** What stops this stops the rule at the same place, before it asks history. */
  const attempt = (work: () => unknown) => {
    const { bound } = scope;
    unlessUnreadable(work);
    scope.bound = bound;
  };
  const take = () => {
    const value = certainValue(of, scope);
    if (typeof value === 'string' || typeof value === 'number') values.add(value);
  };
  const visit = (depth: number): void => {
    const loop = loops[depth];
    if (loop) attempt(() => overList(loop, of, scope, () => visit(depth + 1)));
    else
      eachElement(stored.value, list, (indexes) => {
        scope.indexes = indexes;
        attempt(take);
      });
  };
  visit(0);
  return [...values];
}
