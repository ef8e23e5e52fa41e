import type { Decision, Effect } from '../call/decision';
import { ensure, once } from './once';
import { covers } from './operations';
import type { Policy, Rule, Ruling, Section } from './policy';

/** What one agent's calls meet. */
export interface AgentRules {
  rules: Rule[];
  default: Effect;
}

/** The place of the first section that names this agent, or -1. */
const placeFor = ({ sections }: Policy, agent: string): number =>
  sections.findIndex(({ agents }) => covers(agents, agent));

export const sectionFor = (policy: Policy, agent: string): Section | undefined =>
  policy.sections[placeFor(policy, agent)];

/** The `default` line that this agent's calls meet, if one is written. */
export function defaultLineFor(policy: Policy, agent: string): Ruling | undefined {
  const own = placeFor(policy, agent);
  return policy.defaultLines.findLast(({ section = own }) => section === own);
}

/** The rule of this policy that made a decision. */
export function ruleOf(policy: Policy, decision: Pick<Decision, 'rule'>): Rule | undefined {
  return decision.rule && policy.rules.find(({ line }) => line === decision.rule?.line);
}

/** The rule or the `default` line behind a decision or a concern. */
export function rulingOf(policy: Policy, decided: Pick<Decision, 'rule'>, agent: string): Ruling | undefined {
  return decided.rule ? ruleOf(policy, decided) : defaultLineFor(policy, agent);
}

const rulesBySection = once<Policy, Map<number, AgentRules>>(() => new Map());

/** The rules above the first section, then those of the agent's section. */
export function rulesFor(policy: Policy, agent: string): AgentRules {
  if (policy.sections.length === 0) return policy;
  const own = placeFor(policy, agent);
  return ensure(rulesBySection(policy), own, () => ({
    rules: policy.rules.filter(({ section = own }) => section === own),
    default: policy.sections[own]?.default ?? policy.default,
  }));
}
