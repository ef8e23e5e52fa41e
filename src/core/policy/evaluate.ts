import type { Effect } from '../call/decision';
import { ConditionError, Undetermined } from './errors';
import { truthOf } from './evaluate/conditions';
import type { Scope } from './evaluate/scope';
import { hiddenReasonAt } from './lookup';
import { covers } from './operations';
import type { Rule } from './policy';
import type { AgentRules } from './sections';

export interface Evaluation {
  effect: Effect;
  /** Absent if the default decided. */
  rule?: Rule;
  /** Set if the rule blocked because it could not be tried. */
  error?: ConditionError;
}

/** In replay: how to take a rule that cannot be told from what the journal holds. */
export type Assume = (rule: Rule, undetermined: Undetermined) => boolean | ConditionError;

/** Each rule has limits of its own. This one keeps many rules together from holding up other calls. */
const MOST_IN_ALL = 20_000_000;
const TOO_MUCH = new ConditionError('the rules before it took more than 20,000,000 steps on this call');

const OPERATION = ['operation'];

/** Whether a rule applies. Unknown never satisfies `allow`, and always satisfies `ask` and `block`. */
function applies({ operations, condition, effect }: Rule, scope: Scope): boolean {
  const hiding = scope.replaying && hiddenReasonAt(scope.stored, OPERATION);
  if (hiding && !operations.some(({ name }) => name === '*')) throw new Undetermined(hiding, 'operation');
  if (!covers(operations, scope.action.operation)) return false;
  scope.bound = undefined;
  return !condition || (truthOf(condition, scope) ?? effect !== 'allow');
}

function attempt(rule: Rule, scope: Scope, assume?: Assume): boolean | ConditionError {
  if (scope.total > MOST_IN_ALL && rule.condition && covers(rule.operations, scope.action.operation)) return TOO_MUCH;
  scope.work = scope.steps = 0;
  try {
    return applies(rule, scope);
  } catch (error) {
    if (error instanceof ConditionError) return error;
    if (error instanceof Undetermined && assume) return assume(rule, error);
    throw error;
  } finally {
    scope.total += scope.work + scope.steps;
  }
}

/** The first rule that applies decides, and a rule that cannot be tried blocks. Live, on import and in replay. */
export function evaluate({ rules, default: fallback }: AgentRules, scope: Scope, assume?: Assume): Evaluation {
  for (const rule of rules) {
    const result = attempt(rule, scope, assume);
    if (result instanceof ConditionError) return { effect: 'block', rule, error: result };
    if (result) return { effect: rule.effect, rule };
  }
  return { effect: fallback };
}
