import type { Decision } from '../../core/call/decision';
import { type Program, programOf } from '../../core/logic/program';
import { ensure, once } from '../../core/policy/once';
import type { Policy, Rule } from '../../core/policy/policy';
import { type AgentRules, ruleOf, rulesFor } from '../../core/policy/sections';
import { parsePolicy } from '../../core/syntax/parse';
import { meaningOf, nodesOf } from '../../core/policy/walk';
import { Numbering } from './numbering';
import type { ResponsibleRule } from './report';

/** As much of a recorded decision as says how each rule went. */
export type Recorded = Pick<Decision, 'effect' | 'rule' | 'error'>;

const masksOf = once(({ masking }: Policy) => meaningOf([masking.mask, masking.unmask]));

const ruleMeaning = once(({ effect, operations, condition }: Rule) => meaningOf([effect, operations, condition]));

/** The first rule with each key. */
const firstBy = <Key>(rules: Rule[], keyOf: (rule: Rule) => Key) =>
  new Map(rules.toReversed().map((rule) => [keyOf(rule), rule]));

const byMeaning = once(({ rules }: Policy) => firstBy(rules, ruleMeaning));

/** Compares the policy that is replayed with the ones that made the records. */
export class RuleMatcher {
  private readonly olds = new Map<string, Policy | null>();
  private readonly logics = new Numbering<string>(String);
  private readonly logicOf = once(({ facts, clauses }: Program) => {
    const statements = [...facts, ...clauses.map((clause) => ({ ...clause, because: undefined }))];
    return this.logics.number(statements.map(meaningOf).sort().join());
  });
  private readonly testsIn = once((policy: Policy) => {
    // Equal for rules that apply to the same calls: `ask` and `block` are alike in that.
    const testOf = once(({ effect, operations, condition }: Rule) => {
      const logic = nodesOf(condition, 'goal').map(({ predicate }) => this.logicOf(programOf(policy, predicate)));
      return meaningOf([effect === 'allow', operations, condition, logic]);
    });
    return { testOf, byTest: once(({ rules }: AgentRules) => firstBy(rules, testOf)) };
  });

  /** `texts` holds policies by their hash. */
  constructor(
    readonly policy: Policy,
    private readonly texts: Map<string, string>,
  ) {}

  /** The policy that made the records with this hash. Null if its text is not to be had. */
  policyOf(hash: string): Policy | null {
    return ensure(this.olds, hash, () => {
      const text = this.texts.get(hash);
      if (text === this.policy.text) return this.policy;
      const parsed = text === undefined ? undefined : parsePolicy(text);
      return parsed?.ok ? parsed.policy : null;
    });
  }

  /** Whether records with this hash were made by the policy that is replayed. */
  isOwn(hash: string): boolean {
    return this.policyOf(hash) === this.policy;
  }

  /** Whether `of` says the same of these records as another matcher's does, for a rule that both policies have. */
  readsRecordsAs(other: RuleMatcher, hash: string): boolean {
    return this.texts.has(hash) === other.texts.has(hash) && masksOf(this.policy) === masksOf(other.policy);
  }

  /** How a rule went, by the record's own word, if its policy had that rule with the same logic behind it and tried it. */
  of(
    rule: Rule,
    hash: string,
    recorded: Recorded,
    agent: string,
  ): { went: 'passed' | 'applied' | 'failed'; line: number } | undefined {
    const old = this.policyOf(hash);
    const twin = old && this.testsIn(old).byTest(rulesFor(old, agent)).get(this.testsIn(this.policy).testOf(rule));
    if (!twin) return undefined;
    const { line } = twin;
    if (line !== recorded.rule?.line)
      return line < (recorded.rule?.line ?? Infinity) ? { went: 'passed', line } : undefined;
    if (recorded.error === undefined) return { went: 'applied', line };
    // A history term fails on a masked value, so that failure says nothing of a policy that masks otherwise.
    const masksAlike = masksOf(old) === masksOf(this.policy);
    return masksAlike || nodesOf(rule.condition, 'history').length === 0 ? { went: 'failed', line } : undefined;
  }

  /** Whether the rule that decides now, or the default, is the one that the record names. */
  isSame(rule: Rule | undefined, hash: string, recorded: Recorded): boolean {
    if (!rule || !recorded.rule) return !rule && !recorded.rule;
    if (rule.text === recorded.rule.text) return true;
    const old = this.policyOf(hash);
    const before = old ? ruleOf(old, recorded) : undefined;
    return before !== undefined && ruleMeaning(before) === ruleMeaning(rule);
  }

  /** If what decides now was there before, lower down, the change is owed to the old rule having gone or narrowed. */
  responsible(rule: Rule | undefined, hash: string, recorded: Recorded): ResponsibleRule {
    const old = this.policyOf(hash);
    const before = old ? ruleOf(old, recorded) : undefined;
    const wasThere = rule
      ? old && byMeaning(old).has(ruleMeaning(rule))
      : (old ?? this.policy).default === this.policy.default;
    const kept = before && byMeaning(this.policy).get(ruleMeaning(before));
    const overtaken = kept !== undefined && rule !== undefined && rule.line <= kept.line;
    if (recorded.rule && wasThere && !overtaken)
      return { policy: 'old', rule: { line: recorded.rule.line, text: recorded.rule.text } };
    return { policy: 'new', ...(rule && { rule: { line: rule.line, text: rule.text } }) };
  }
}
