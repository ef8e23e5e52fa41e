import type { Tried } from '../../core/call/decision';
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

function notFor({ stored }: Scope): MaybeMasked {
  return {
    value: `not for ${clip(stored.value.operation)}`,
    masked: hiddenReasonAt(stored, ['operation']) !== undefined,
  };
}

/** Says why each rule before the deciding one did not apply, and what that one read. It changes no decision. */
export function explainDecision(
  rules: Rule[],
  evaluation: Evaluation,
  scope: Scope,
  assumed?: ReplayAssumptions,
): Masked<Explanation> {
  const tried: Tried[] = [];
  const masked: string[] = [];
  let length = 0;
  let stretch: { entry: Tried; section?: number } | undefined;
  for (const rule of rules) {
    if (rule === evaluation.rule) {
      const account = assumed?.decided ? { value: assumed.decided, masked: [] } : explainRule(rule, scope);
      return { value: { ...account.value, tried }, masked: masked.concat(account.masked), cut: [] };
    }
    const given = assumed?.passed.get(rule);
    const condition = covers(rule.operations, scope.action.operation) ? rule.condition : undefined;
    const isForOthers = !condition && given === undefined;
    // A stretch ends with its section, since the lines between may be other agents' rules.
    if (isForOthers && stretch && stretch.section === rule.section) {
      stretch.entry.through = rule.line;
      continue;
    }
    let why: MaybeMasked & { records?: number[] };
    if (given !== undefined) why = unmasked(given);
    else if (length > LONGEST_TRIED) why = BARE;
    else why = condition ? whyOf(condition, scope) : notFor(scope);
    if (why.masked) masked.push(`/tried/${tried.length}/why`);
    const entry = { line: rule.line, why: why.value, ...(why.records?.length && { records: why.records }) };
    tried.push(entry);
    stretch = isForOthers ? { entry, section: rule.section } : undefined;
    length += why.value.length;
  }
  return { value: { tried }, masked, cut: [] };
}
