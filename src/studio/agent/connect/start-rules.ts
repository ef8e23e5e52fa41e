import type { Policy } from '../../../core/policy/policy';
import { formatDiagnostic } from '../../../core/syntax/diagnostic';
import { loadPolicy } from '../../../core/syntax/load';
import { CODING_POLICY } from '../../../policy/recipes/coding';
import { policyInForce, putInForce } from '../../../storage/indexeddb/policies';
import { loadPolicyInForce } from '../../policy-store';
import { CODING_AGENTS } from './kinds';
import { rulesOf, sectionNaming, withSection } from './sections';

export type Start = 'ask' | 'watch' | 'coding';

function textWith(policy: Policy, agent: string, start: Start): string {
  if (start !== 'coding') return withSection(policy.text, [agent], start === 'ask' ? 'ask *' : 'allow *');
  const agents = CODING_AGENTS.filter((name) => !sectionNaming(policy, name));
  return withSection(policy.text, agents, rulesOf(CODING_POLICY));
}

/** Saves a new version of the policy in force, with a section for the agent, unless it has one by now. */
export async function startRules(agent: string, start: Start): Promise<void> {
  const { policy } = await policyInForce();
  if (sectionNaming(policy, agent)) return;
  if (agent.includes('*'))
    throw new Error(`A section for ${agent} would cover other agents too. Give it a name without *.`);
  const parsed = await loadPolicy(textWith(policy, agent, start));
  if (!parsed.ok) {
    const why = parsed.diagnostics.slice(0, 1).map(formatDiagnostic).join('');
    throw new Error(`The policy was left as it is, because a section for ${agent} does not fit in it. ${why}`);
  }
  await putInForce(parsed.policy);
  await loadPolicyInForce();
}
