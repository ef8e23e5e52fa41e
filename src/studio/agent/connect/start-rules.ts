import { withOwnName } from '../../../connections/shop/policy';
import type { Policy } from '../../../core/policy/policy';
import { keepsRequests } from '../../../core/policy/requests';
import { loadPolicy } from '../../../core/syntax/load';
import { CODING_POLICY } from '../../../policy/recipes/coding';
import { rulesOf, sectionNaming, withLineIn, withSection } from '../../../policy/recipes/sections';
import { policyInForce, putInForce } from '../../../storage/indexeddb/policies';
import { loadPolicyInForce } from '../../policy-store';
import { CODING_AGENTS } from './kinds';

export type Start = 'ask' | 'watch' | 'coding';

function textWith(policy: Policy, agent: string, start: Start, keep: boolean): string {
  if (start === 'coding') {
    const agents = CODING_AGENTS.filter((name) => !sectionNaming(policy, name));
    return withSection(policy.text, agents, rulesOf(CODING_POLICY));
  }
  return withSection(policy.text, [agent], `${keep ? 'keep requests\n' : ''}${start === 'ask' ? 'ask' : 'allow'} *`);
}

/** Saves a new version of the policy in force, with a section for the agent, unless it has one by now. */
export async function startRules(agent: string, start: Start, keep = false): Promise<void> {
  const { policy } = await policyInForce();
  if (sectionNaming(policy, agent)) return;
  if (agent.includes('*'))
    throw new Error(`A section for ${agent} would cover other agents too. Give it a name without *.`);
  await save(withOwnName(textWith(policy, agent, start, keep)), `a section for ${agent}`);
}

/** Saves a new version with `keep requests` in the agent's section. */
export async function startKeeping(agent: string): Promise<void> {
  const { policy } = await policyInForce();
  const section = sectionNaming(policy, agent);
  if (section && !keepsRequests(policy, agent))
    await save(withLineIn(policy.text, section, 'keep requests'), 'the line');
}

async function save(text: string, added: string): Promise<void> {
  const parsed = await loadPolicy(text);
  if (!parsed.ok) {
    const { firstError } = await import('../../../policy/mistakes/advice');
    throw new Error(`The policy was left as it is, because ${added} does not fit in it. ${firstError(text)}`);
  }
  await putInForce(parsed.policy);
  await loadPolicyInForce();
}
