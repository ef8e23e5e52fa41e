import type { Action } from '../../call/action';
import type { Masked } from '../../call/masked';
import { ConditionError } from '../errors';
import type { HistoryResult } from '../history';
import type { Condition, HistoryTerm, OverList, Policy } from '../policy';
import type { Stored } from './stored';
import type { Value } from './uncertain';

/** What the `x` of `x in LIST` stands for at the moment. */
export interface Binding {
  over: OverList;
  index: number;
  value: Value | Stored;
  outer?: Binding;
}

/** One call, while one policy is tried on it. */
export interface Scope {
  policy: Policy;
  /** The real action. In replay, and in a `where`, there is only the stored one. */
  action: Action;
  stored: Masked<Action>;
  /** True in replay, in a `where` and in the check of a proof: there is only the stored action, so that what it hides cannot be told. */
  replaying: boolean;
  /** The decision's. An imported call may have none. */
  time?: string;
  /** Undefined if the call lacks something that the term needs. `sought` is the value before `comes from`. */
  recall(term: HistoryTerm, sought?: string | number): HistoryResult | undefined;
  /** In a `where`: the action with its `outcome` and `answer`, once it has ended. */
  ended?: Masked<unknown>;
  /** The element that each `[*]` stands for at the moment. */
  indexes: readonly number[];
  bound?: Binding;
  /** How large the proofs of the rule being tried would be. */
  proofSize: number;
  /** What the prover has worked out for this call, by predicate. */
  logic?: Map<string, unknown>;
  /** The steps of logic that the condition being tried has taken, beyond that. */
  steps: number;
  /** The steps that it has spent on lists and patterns. */
  work: number;
  /** The steps of both kinds that all rules tried so far have taken. */
  total: number;
  /** How often a value was missing that may be there after all: in another letter case, or under a name not given. */
  doubtfulMisses: number;
  /** If present, it collects the tests as they are tried, but not those inside a test over a list. */
  met?: Condition[];
}

/** The scope of a call of which only the stored form is left. */
export function storedScope(policy: Policy, stored: Masked<Action>, recall: Scope['recall'], time?: string): Scope {
  const action = stored.value;
  return {
    policy,
    action,
    stored,
    replaying: true,
    time,
    recall,
    indexes: [],
    proofSize: 0,
    steps: 0,
    work: 0,
    total: 0,
    doubtfulMisses: 0,
  };
}

/** Such a value, and whatever is worked out from it, is neither `missing` nor `present`. */
export function missingInDoubt(scope: Scope): Value {
  scope.doubtfulMisses++;
  return undefined;
}

const MOST_WORK = 10_000_000;

export function spend(scope: Pick<Scope, 'work'>, steps: number): void {
  scope.work += steps;
  if (scope.work > MOST_WORK)
    throw new ConditionError(
      'its lists and patterns take more than 10,000,000 steps on this call. Test the length first',
    );
}
