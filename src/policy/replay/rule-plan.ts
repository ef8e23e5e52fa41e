// Which rules a recorded call may reach.
import type { Action } from '../../core/call/action';
import type { Effect } from '../../core/call/decision';
import type { Masked } from '../../core/call/masked';
import { hiddenReasonAt } from '../../core/policy/lookup';
import { once } from '../../core/policy/once';
import { byOperation } from '../../core/policy/operations';
import type { HistoryTerm, Policy, Rule } from '../../core/policy/policy';
import { type AgentRules, rulesFor } from '../../core/policy/sections';
import { nodesOf } from '../../core/policy/walk';

/** All that is needed of a call to know which rules it meets, under any policy. */
export interface CallShape {
  operation: string;
  agent: string;
  hiddenOperation: boolean;
  hiddenAgent: boolean;
  hasTime: boolean;
}

/** The rules that a call may reach, and the history terms in them. */
export interface RulePlan extends AgentRules {
  terms: HistoryTerm[];
  /** By a term's `index`, its place in `terms`. */
  places: Map<number, number>;
}

export function shapeOf(stored: Masked<Action>): CallShape {
  const { operation, agent, time } = stored.value;
  return {
    operation,
    agent,
    hiddenOperation: hiddenReasonAt(stored, ['operation']) !== undefined,
    hiddenAgent: hiddenReasonAt(stored, ['agent']) !== undefined,
    hasTime: time !== undefined,
  };
}

/** Equal only for equal shapes. */
export const shapeKey = ({ operation, agent, hiddenOperation, hiddenAgent, hasTime }: CallShape) =>
  `${4 * Number(hiddenOperation) + 2 * Number(hiddenAgent) + Number(hasTime)}${operation.length} ${operation}${agent}`;

function planOf(rules: Rule[], effect: Effect): RulePlan {
  const all = rules.flatMap(({ condition }) => nodesOf(condition, 'history'));
  const terms = [...new Map(all.map((term) => [term.index, term])).values()];
  return { rules, default: effect, terms, places: new Map(terms.map(({ index }, place) => [index, place])) };
}

const plansOf = once((agentRules: AgentRules) => {
  const rulesOf = byOperation(agentRules.rules);
  const reachable = once((rules: Rule[]) =>
    planOf(rules.slice(0, rules.findIndex(({ condition }) => !condition) + 1 || undefined), agentRules.default),
  );
  return {
    all: planOf(agentRules.rules, agentRules.default),
    of: (operation: string) => reachable(rulesOf(operation)),
  };
});

export function planFor(policy: Policy, { agent, operation, hiddenOperation }: CallShape): RulePlan {
  const plans = plansOf(rulesFor(policy, agent));
  return hiddenOperation ? plans.all : plans.of(operation);
}
