import type { Decision } from '../../core/call/decision';
import { programOf } from '../../core/logic/program';
import { ensure, once } from '../../core/policy/once';
import type { Policy, Rule } from '../../core/policy/policy';
import { type AgentRules, rulesFor } from '../../core/policy/sections';
import { parsePolicy } from '../../core/syntax/parse';
import { meaningOf, nodesOf } from '../../core/policy/walk';
import type { ResponsibleRule } from './report';

/** As much of a recorded decision as says how each rule went. */
export type Recorded = Pick<Decision, 'effect' | 'rule' | 'error'>;

/** What one policy's rules mean, whatever their lines and spelling. */
class RuleSignatures {
  private readonly logic = new Map<string, string>();
  private readonly testsIn = once(
    ({ rules }: AgentRules) => new Map(rules.toReversed().map((rule) => [this.testOf(rule), rule])),
  );
  private readonly ruleTexts = new Set<string>();
  readonly byLine = new Map<number, Rule>();

  /** `ids` numbers long texts, and is shared by the policies that are compared. */
  constructor(
    readonly policy: Policy,
    private readonly ids: Map<string, number>,
  ) {
    for (const rule of policy.rules) {
      this.byLine.set(rule.line, rule);
      this.ruleTexts.add(ruleMeaning(rule));
    }
  }

  has(rule: Rule): boolean {
    return this.ruleTexts.has(ruleMeaning(rule));
  }

  /** Equal for rules that apply to the same calls: `ask` and `block` are alike in that. */
  testOf({ effect, operations, condition }: Rule): string {
    const logic = nodesOf(condition, 'goal').map(({ predicate }) =>
      ensure(this.logic, predicate, () => {
        const { facts, clauses } = programOf(this.policy, predicate);
        const statements = [...facts, ...clauses.map((clause) => ({ ...clause, because: undefined }))];
        return String(ensure(this.ids, statements.map(meaningOf).sort().join(), () => this.ids.size));
      }),
    );
    return meaningOf([effect === 'allow', operations, condition, logic]);
  }

  /** Among the rules that an agent's calls meet. */
  firstWith(test: string, agent: string): Rule | undefined {
    return this.testsIn(rulesFor(this.policy, agent)).get(test);
  }
}

const masksOf = once(({ masking }: Policy) => meaningOf([masking.mask, masking.unmask]));

const ruleMeaning = once(({ effect, operations, condition }: Rule) => meaningOf([effect, operations, condition]));

/** Compares the policy that is replayed with the ones that made the records. */
export class RuleMatcher {
  private readonly ids = new Map<string, number>();
  private readonly now: RuleSignatures;
  private readonly olds = new Map<string, { meanings?: RuleSignatures }>();
  private readonly testOf = once((rule: Rule) => this.now.testOf(rule));

  /** `texts` holds policies by their hash. */
  constructor(
    readonly policy: Policy,
    private readonly texts: Map<string, string>,
  ) {
    this.now = new RuleSignatures(policy, this.ids);
  }

  private old(hash: string) {
    return ensure(this.olds, hash, () => {
      const text = this.texts.get(hash);
      if (text === this.now.policy.text) return { meanings: this.now };
      const parsed = text === undefined ? undefined : parsePolicy(text);
      return { meanings: parsed?.ok ? new RuleSignatures(parsed.policy, this.ids) : undefined };
    });
  }

  /** The policy that made the records with this hash, if its text is to be had. */
  policyOf(hash: string): Policy | undefined {
    return this.old(hash).meanings?.policy;
  }

  /** Whether records with this hash were made by the policy that is replayed. */
  isOwn(hash: string): boolean {
    return this.old(hash).meanings === this.now;
  }

  /** Whether `of` says the same of these records as another matcher's does, for a rule that both policies have. */
  readsRecordsAs(other: RuleMatcher, hash: string): boolean {
    return this.texts.has(hash) === other.texts.has(hash) && masksOf(this.now.policy) === masksOf(other.now.policy);
  }

  /** How a rule went, by the record's own word, if its policy had that rule with the same logic behind it and tried it. */
  of(
    rule: Rule,
    hash: string,
    recorded: Recorded,
    agent: string,
  ): { went: 'passed' | 'applied' | 'failed'; line: number } | undefined {
    const { meanings } = this.old(hash);
    const twin = meanings?.firstWith(this.testOf(rule), agent);
    if (!meanings || !twin) return undefined;
    const { line } = twin;
    if (line !== recorded.rule?.line)
      return line < (recorded.rule?.line ?? Infinity) ? { went: 'passed', line } : undefined;
    if (recorded.error === undefined) return { went: 'applied', line };
    // A history term fails on a masked value, so that failure says nothing of a policy that masks otherwise.
    const masksAlike = masksOf(meanings.policy) === masksOf(this.now.policy);
    return masksAlike || nodesOf(rule.condition, 'history').length === 0 ? { went: 'failed', line } : undefined;
  }

  /** Whether the rule that decides now, or the default, is the one that the record names. */
  isSame(rule: Rule | undefined, hash: string, recorded: Recorded): boolean {
    if (!rule || !recorded.rule) return !rule && !recorded.rule;
    if (rule.text === recorded.rule.text) return true;
    const before = this.old(hash).meanings?.byLine.get(recorded.rule.line);
    return before !== undefined && ruleMeaning(before) === ruleMeaning(rule);
  }

  /** If what decides now was there before, lower down, the change is owed to the old rule having gone or narrowed. */
  responsible(rule: Rule | undefined, hash: string, recorded: Recorded): ResponsibleRule {
    const { meanings } = this.old(hash);
    const before = recorded.rule && meanings?.byLine.get(recorded.rule.line);
    const wasThere = rule
      ? meanings?.has(rule)
      : (meanings?.policy.default ?? this.now.policy.default) === this.now.policy.default;
    const kept =
      before && this.now.has(before)
        ? this.now.policy.rules.find((each) => ruleMeaning(each) === ruleMeaning(before))
        : undefined;
    const overtaken = kept !== undefined && rule !== undefined && rule.line <= kept.line;
    if (recorded.rule && wasThere && !overtaken)
      return { policy: 'old', rule: { line: recorded.rule.line, text: recorded.rule.text } };
    return { policy: 'new', ...(rule && { rule: { line: rule.line, text: rule.text } }) };
  }
}
