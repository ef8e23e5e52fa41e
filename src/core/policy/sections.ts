import type { Decision, Effect } from '../call/decision';
import { once } from './once';
import { covers } from './operations';
import type { Policy, Rule, Ruling, Section } from './policy';

/** What one agent's calls meet. */
export interface AgentRules {
  rules: Rule[];
  default: Effect;
}

/** The first section that names this agent. */
export function sectionFor({ sections }: Policy, agent: string): Section | undefined {
  return sections.find(({ agents }) => covers(agents, agent));
}

/** The `default` line that this agent's calls meet, if one is written. */
export function defaultLineFor(policy: Policy, agent: string): Ruling | undefined {
  const own = policy.sections.findIndex(({ agents }) => covers(agents, agent));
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

const rulesBySection = once((policy: Policy) => {
  const rulesOf = once((section: Section): AgentRules => {
    const index = policy.sections.indexOf(section);
    const rules = policy.rules.filter((rule) => (rule.section ?? index) === index);
    return { rules, default: section.default ?? policy.default };
  });
  return {
    rulesOf,
    others: { rules: policy.rules.filter((rule) => rule.section === undefined), default: policy.default },
  };
});

/** The rules above the first section, then those of the agent's section. */
export function rulesFor(policy: Policy, agent: string): AgentRules {
  if (policy.sections.length === 0) return policy;
  const { rulesOf, others } = rulesBySection(policy);
  const section = sectionFor(policy, agent);
  return section ? rulesOf(section) : others;
}
