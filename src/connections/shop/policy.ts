import { type Policy } from '../../core/policy/policy';
import { rulesFor } from '../../core/policy/sections';
import { sectionNaming } from '../../policy/recipes/sections';

/** The policy that a new studio starts with. */
export const SHOP_POLICY = `policy shop-support
default block

# Rules are tried from the top, and the first that applies decides. Amounts are in cents.
allow get_*, list_*
block create_refund when count(get_order with same order_id where it.outcome = "ok" in this run) = 0
block create_refund when sum(amount of create_refund in 1d) + amount > 1000000
allow create_refund when amount > 0 and amount <= 5000
allow create_refund when amount > 0 and may_refund(agent, amount)
ask create_refund when amount > 0 within 5m

mask customer.phone

# Who may refund how much without asking. A call allowed this way carries its proof.
fact role("shop", "support")
fact role("shop-lead", "lead")
fact covers("lead", "support")
fact limit("support", 20000)
fact limit("lead", 50000)
acts_as(A, R) if role(A, R)
acts_as(A, R) if acts_as(A, S), covers(S, R)
may_refund(A, N) if acts_as(A, R), limit(R, L), argument("amount", N), N <= L
  because "{A} acts as {R}, who may refund up to {L}"

# The Tests tab runs these. "after" gives a test its earlier calls.
expect allow get_order by shop with {"order_id": "o-1"}
expect block create_refund by shop with {"order_id": "o-1", "amount": 100}
expect block create_refund by shop with {"order_id": "o-1", "amount": 100}
  after get_order with {"order_id": "o-1"} failed
expect allow create_refund by shop with {"order_id": "o-1", "amount": 100}
  after get_order with {"order_id": "o-1"}
expect block delete_customer by shop with {"customer_id": "c-7"}
`;

const SAMPLE_NAME = /^policy (.*)/.exec(SHOP_POLICY)?.[1];
const SAMPLE_LINES = new Set(SHOP_POLICY.split('\n'));
const SAMPLE_AGENTS = ['shop', 'shop-lead'];

/** Whether rules that were written for the sample shop would decide this agent's calls. */
export function meetsSample(policy: Policy, agent: string): boolean {
  const { rules } = rulesFor(policy, agent);
  const isSample =
    policy.name === SAMPLE_NAME || (rules.length > 0 && rules.every(({ text }) => SAMPLE_LINES.has(text)));
  return isSample && !SAMPLE_AGENTS.includes(agent) && !sectionNaming(policy, agent);
}

/** A policy that has gained the user's own agent is no longer the sample's, so it loses the sample's name. */
export function withOwnName(text: string): string {
  return text.replace(new RegExp(`^([ \\t]*policy +)${SAMPLE_NAME ?? ''}(?=\\s|$)`, 'm'), '$1my-agents');
}
