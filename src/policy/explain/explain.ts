import type { Masked } from '../../core/call/masked';
import type { Explanation } from '../../core/policy/decide';
import type { Evaluation } from '../../core/policy/evaluate';
import type { Scope } from '../../core/policy/evaluate/scope';
import { hiddenReasonAt } from '../../core/policy/lookup';
import { covers } from '../../core/policy/operations';
import type { Rule } from '../../core/policy/policy';
import { clip } from '../../core/policy/values';
import { explainRule, type RuleExplanation } from './deciding-rule';
import { unmasked, type MaybeMasked } from './shown-values';
import { whyOf } from './why';

/** The characters that all of a decision's `why` may take. Past that they are bare, so that its size is bounded. */
const LONGEST_TRIED = 200_000;
const BARE = unmasked('did not apply');

/** In replay: what to say of the rules that could not be tried again. */
export interface ReplayAssumptions {
  passed: Map<Rule, string>;
  decided?: RuleExplanation;
}

function whyNot({ operations, condition }: Rule, scope: Scope): MaybeMasked & { records?: number[] } {
  if (condition && covers(operations, scope.action.operation)) return whyOf(condition, scope);
  const masked = hiddenReasonAt(scope.stored, ['operation']) !== undefined;
  return { value: `not for ${clip(scope.stored.value.operation)}`, masked };
}

/** Says why each rule before the deciding one did not apply, and what that one read. It changes no decision. */
export function explainDecision(
  rules: Rule[],
  evaluation: Evaluation,
  scope: Scope,
  assumed?: ReplayAssumptions,
): Masked<Explanation> {
  const tried: Explanation['tried'] = [];
  const masked: string[] = [];
  let length = 0;
  for (const rule of rules) {
    if (rule === evaluation.rule) {
      const account = assumed?.decided ? { value: assumed.decided, masked: [] } : explainRule(rule, scope);
      return { value: { ...account.value, tried }, masked: masked.concat(account.masked), cut: [] };
    }
    const given = assumed?.passed.get(rule);
    const why: ReturnType<typeof whyNot> =
      given !== undefined ? unmasked(given) : length > LONGEST_TRIED ? BARE : whyNot(rule, scope);
    if (why.masked) masked.push(`/tried/${tried.length}/why`);
    tried.push({ line: rule.line, why: why.value, ...(why.records?.length && { records: why.records }) });
    length += why.value.length;
  }
  return { value: { tried }, masked, cut: [] };
}
