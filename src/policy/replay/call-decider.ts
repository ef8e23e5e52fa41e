import type { Action } from '../../core/call/action';
import { type Decision, type Effect, EVALUATOR } from '../../core/call/decision';
import type { Masked } from '../../core/call/masked';
import { askedAction, type JournalRecord, lastAction } from '../../core/journal/record';
import { decisionOf } from '../../core/policy/decide';
import { ConditionError } from '../../core/policy/errors';
import { type Assume, evaluate } from '../../core/policy/evaluate';
import { type Scope, storedScope } from '../../core/policy/evaluate/scope';
import { hiddenReasonAt } from '../../core/policy/lookup';
import { once } from '../../core/policy/once';
import { readsRequests } from '../../core/policy/requests';
import type { Policy, Rule } from '../../core/policy/policy';
import { ruleOf, rulesFor } from '../../core/policy/sections';
import { type ReplayAssumptions, explainDecision } from '../explain/explain';
import { type RulePlan, planFor, type CallShape, shapeOf } from './rule-plan';
import { type Answers, resultAt } from './history-queries';
import type { MissingValue } from './report';
import { type Recorded, RuleMatcher } from './rule-matcher';

/** One recorded decision, with only what deciding it again needs. */
export interface RecordedDecision {
  stored: Masked<Action>;
  hash: string;
  recorded: Recorded;
  /** An earlier release made it, which may have read the call differently. */
  isOlder: boolean;
  /** How its own policy decides it today, if that differs from the record. */
  today?: Recorded;
  time?: string;
  /** As the decision has it. */
  requestCalls?: number;
  shape: CallShape;
  plan: RulePlan;
}

export type Recall = Scope['recall'];

/** The answers to a decision's history terms lie in its plan's order, from the `start`th on. */
export function recallFrom(answers: Answers, start: number, { plan, requestCalls = 0 }: RecordedDecision): Recall {
  return (term, sought) => {
    const place = plan.places.get(term.index);
    const result = place === undefined ? undefined : resultAt(answers, start + place, sought);
    // A call that still waits for a person has no record, and no ticket by which to miss it.
    const lacksCalls = result && readsRequests(term) && (result.requestCalls ?? 0) < requestCalls;
    return lacksCalls ? { ...result, most: Infinity, absent: result.absent ?? 'no-record' } : result;
  };
}

export interface Result {
  /** Absent if it cannot be told. */
  effect?: Effect;
  /** Absent for the default. */
  rule?: Rule;
  /** The first rule that cannot be told. The effect is still known if that rule and what follows it both block. */
  doubt?: MissingValue & { rule: Rule };
  /** Whether a rule could not be told from the stored call, even if the record then told. */
  assumed: boolean;
}

const AS_RECORDED = new ConditionError('it could not be tried when the call was made');

/** Decides recorded calls again by one policy. */
export class CallDecider {
  readonly matcher: RuleMatcher;
  private readonly deciderFor = once((policy: Policy): CallDecider => new CallDecider(policy, this.texts));

  /** `texts` holds the policies that made the records, by hash. */
  constructor(
    readonly policy: Policy,
    private readonly texts: Map<string, string>,
  ) {
    this.matcher = new RuleMatcher(policy, texts);
  }

  /** Decides by the policy that made the records with this hash, if its text is to be had. */
  ownDecider(hash: string): CallDecider | undefined {
    const policy = this.matcher.policyOf(hash);
    return policy ? this.deciderFor(policy) : undefined;
  }

  /** `decision` is the record's first or second. */
  caseOf(
    record: JournalRecord,
    decision: Decision,
    asked = askedAction(record),
    shape = shapeOf(asked),
  ): RecordedDecision {
    const { effect, rule, error, time, requestCalls, evaluator = 1 } = decision;
    const stored = decision === record.decision ? asked : lastAction(record);
    const plan = planFor(this.policy, shape);
    return {
      stored,
      hash: record.policy.hash,
      recorded: { effect, rule, error },
      isOlder: evaluator < EVALUATOR,
      time,
      requestCalls,
      shape,
      plan,
    };
  }

  private accountOf(rule: Rule, { hash, recorded, stored }: RecordedDecision) {
    return this.matcher.of(rule, hash, recorded, stored.value.agent);
  }

  /** A masked agent may have been in any section. The record tells which only for its own policy. */
  private despiteHiddenAgent({ stored, hash, recorded }: RecordedDecision): Result | undefined {
    const hiding = this.policy.sections.length > 0 && hiddenReasonAt(stored, ['agent']);
    const first = hiding && (this.policy.rules.find(({ section }) => section !== undefined) ?? this.policy.rules[0]);
    if (!hiding || !first) return undefined;
    if (!this.matcher.isOwn(hash)) return { doubt: { rule: first, reason: hiding, needs: 'agent' }, assumed: true };
    return { effect: recorded.effect, rule: ruleOf(this.policy, recorded), assumed: true };
  }

  /** Builds no explanation, which is most of the cost of a decision. */
  decide(subject: RecordedDecision, recall: Recall): Result {
    const given = this.despiteHiddenAgent(subject);
    if (given) return given;
    const result: Result = { assumed: false };
    const scope = storedScope(this.policy, subject.stored, recall, subject.time);
    const { effect, rule } = evaluate(subject.plan, scope, (rule, { reason, needs }) => {
      result.assumed = true;
      const went = this.accountOf(rule, subject)?.went;
      if (went) return went === 'failed' ? AS_RECORDED : went === 'applied';
      result.doubt ??= { rule, reason, needs };
      // Past a rule that would block, the effect is still known if the rest blocks too.
      return rule.effect !== 'block';
    });
    return result.doubt && effect !== 'block' ? result : { effect, rule, doubt: result.doubt, assumed: result.assumed };
  }

  /** The whole decision of a case that can be told. `before` is the recorded one. */
  explain(subject: RecordedDecision, recall: Recall, before: Decision): Decision {
    if (this.despiteHiddenAgent(subject)) return before;
    const scope = storedScope(this.policy, subject.stored, recall, subject.time);
    const assumed: ReplayAssumptions = { passed: new Map() };
    const assume: Assume = (rule, undetermined) => {
      const account = this.accountOf(rule, subject);
      if (account && account.went !== 'passed') {
        assumed.decided = before;
        return account.went === 'applied' || AS_RECORDED;
      }
      const entry =
        account && before.tried.find(({ line, through = line }) => line <= account.line && account.line <= through);
      const why = account && (entry?.why ?? 'did not apply');
      assumed.passed.set(rule, why ?? `cannot be told for ${undetermined.needs}, and would block as well`);
      return false;
    };
    const agentRules = rulesFor(this.policy, subject.stored.value.agent);
    const evaluation = evaluate(agentRules, scope, assume);
    return {
      ...decisionOf(evaluation, explainDecision(agentRules.rules, evaluation, scope, assumed).value),
      seen: before.seen,
      ...(before.time !== undefined && { time: before.time }),
    };
  }
}
