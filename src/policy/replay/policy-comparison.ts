// Which decisions an edit can reach: a call that meets only rules that it has already been tried on goes as it went.
import { type Program, programOf } from '../../core/logic/program';
import { once } from '../../core/policy/once';
import type { HistoryTerm, Policy, Rule } from '../../core/policy/policy';
import { nodesOf, spellingOf } from '../../core/policy/walk';
import { Numbering } from './numbering';
import { type RulePlan, planFor, type CallShape } from './rule-plan';
import type { RuleName } from './report';
import type { CallDecider, Result } from './call-decider';
import { bucketOf, type SourcedBucket } from './tally';

/** Numbers one policy's rules and history terms. Equal numbers mean that two do the same with any call. */
function identitiesIn(policy: Policy, texts: Numbering<string>) {
  const ofLogic = once(({ facts, clauses }: Program) => texts.number(spellingOf([facts, clauses])));
  const ofTerm = once((term: HistoryTerm) => texts.number(spellingOf(term)));
  // A rule's `let`s are inside it, and the facts and clauses behind its goals are added.
  const ofRule = once(({ effect, operations, condition }: Rule) => {
    const logic = nodesOf(condition, 'goal').map(({ predicate }) => ofLogic(programOf(policy, predicate)));
    return { number: texts.number(spellingOf([effect, operations, condition, logic])), hasGoals: logic.length > 0 };
  });
  return {
    terms: once(({ terms }: RulePlan) => terms.map((term) => ofTerm(policy.terms[term.index] ?? term))),
    rules: once(({ rules }: RulePlan) => {
      // A call's goals share the prover's work, which has limits. So a rule with one rests on those before it.
      let goals = -1;
      return rules
        .map(ofRule)
        .map(({ number, hasGoals }) => (hasGoals ? (goals = texts.number(`${goals} ${number}`)) : number));
    }),
  };
}

/** Compares a policy that was replayed with one that is to be. */
export class PolicyComparison {
  private readonly was: ReturnType<typeof identitiesIn>;
  private readonly is: ReturnType<typeof identitiesIn>;

  constructor(
    private readonly before: CallDecider,
    private readonly now: CallDecider,
  ) {
    const texts = new Numbering<string>(String);
    this.was = identitiesIn(before.policy, texts);
    this.is = identitiesIn(now.policy, texts);
  }

  /** For each history term that such a call now needs, its place among those that it needed before, if it has one. */
  termPlaces(shape: CallShape): (number | undefined)[] {
    const places = new Map(this.was.terms(planFor(this.before.policy, shape)).map((term, place) => [term, place]));
    return this.is.terms(planFor(this.now.policy, shape)).map((term) => places.get(term));
  }

  /**
   * The bucket that a decision is in now, given the one that it was in and that history answers as it did.
   * Undefined if it must be decided again.
   */
  carry(shape: CallShape, sourced: SourcedBucket): SourcedBucket | undefined {
    const { bucket, hash, assumed, isOlder = false } = sourced;
    const { stage, changedArguments, before, after } = bucket;
    if (hash === undefined || before.effect === undefined) return sourced;
    if (shape.hiddenAgent && [this.before, this.now].some(({ policy }) => policy.sections.length > 0)) return undefined;
    if (assumed && !this.now.matcher.readsRecordsAs(this.before.matcher, hash)) return undefined;

    const plan = planFor(this.now.policy, shape);
    const result = this.resultOf(planFor(this.before.policy, shape), plan, sourced);
    const subject = { hash, recorded: { effect: before.effect, rule: before.rule }, shape, plan, isOlder };
    const asking = { asks: after.asks === true, asked: before.asks === true };
    const carried =
      result && bucketOf(this.now, subject, result, stage === 'approval' ? { changedArguments, ...asking } : undefined);
    // Where an older decision differs, today's reading of it must be worked out again.
    return isOlder && (bucket.recorded ?? bucket.cause ?? carried?.bucket.cause) ? undefined : carried;
  }

  private resultOf(old: RulePlan, plan: RulePlan, { bucket: { after }, assumed }: SourcedBucket): Result | undefined {
    const [was, is] = [this.was.rules(old), this.is.rules(plan)];
    const placeOf = ({ line }: RuleName) => old.rules.findIndex((rule) => rule.line === line);
    const { effect, doubt } = after;
    if (doubt) {
      // It is not known how far such a call got, so every rule must be the same.
      const same = old.default === plan.default && was.length === is.length && was.every((rule, at) => rule === is[at]);
      const doubted = same && plan.rules[placeOf(doubt.rule)];
      if (!doubted) return undefined;
      const rule = after.rule && plan.rules[placeOf(after.rule)];
      return { effect, rule, doubt: { ...doubt, rule: doubted }, assumed };
    }
    const decider = after.rule ? placeOf(after.rule) : was.length;
    const passed = new Set(was.slice(0, decider));
    const next = is.findIndex((rule) => !passed.has(rule));
    if (next >= 0) return is[next] === was[decider] ? { effect, rule: plan.rules[next], assumed } : undefined;
    // An approval's bucket says whether the call is asked about, which must stay true.
    return effect === plan.default ? { effect, assumed } : undefined;
  }
}
