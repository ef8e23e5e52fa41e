// The parts of a policy that warnings look through.
import type { Comparison, Condition, Policy } from '../../core/policy/policy';
import { nodesOf, type PolicyNode } from '../../core/policy/walk';
import type { Fix } from '../../core/syntax/diagnostic';
import { type Node, statementAt, statementsOf } from '../../core/syntax/statements';

export const MOST_OF_A_KIND = 25;

export const historyTermsOf = ({ rules }: Policy) => rules.flatMap(({ condition }) => nodesOf(condition, 'history'));

/** Every condition of the policy: the rules', those of their `where`s, and the clauses' comparisons. */
const conditionsOf = (policy: Policy): Condition[] => [
  ...policy.rules.flatMap(({ condition }) => condition ?? []),
  ...historyTermsOf(policy).flatMap(({ where }) => where ?? []),
  ...policy.clauses.flatMap(({ comparisons }) => comparisons),
];

export const nodesIn = <Kind extends PolicyNode['kind']>(policy: Policy, kind: Kind) =>
  conditionsOf(policy).flatMap((each) => nodesOf(each, kind));

/** The texts on a comparison's right, if it is a text or a list of texts. */
export function textsOf({ right }: Comparison): string[] {
  const term = right.kind === 'let' ? right.of : right;
  const values = term.kind === 'literal' ? [term.value].flat() : [];
  return values.every((value) => typeof value === 'string') ? values : [];
}

/** A test that is no `and`, `or` or `not`. */
interface Leaf {
  test: Condition;
  /** Whether it holding counts against the rule applying. */
  negated: boolean;
  /** The `not` right before it. */
  not?: Condition;
}

export function leavesOf(test: Condition | undefined, negated = false, not?: Condition): Leaf[] {
  if (!test) return [];
  if (test.kind === 'not') return leavesOf(test.of, !negated, test);
  return 'parts' in test ? test.parts.flatMap((part) => leavesOf(part, negated)) : [{ test, negated, not }];
}

export function addingLine({ text }: Policy, line: string): Fix {
  const insert = `${/(?:^|\n)$/.test(text) ? '' : '\n'}${line}\n`;
  return { from: text.length, to: text.length, name: `Add ${line}`, insert };
}

/** The syntax of the statements whose text has the pattern, for what a read policy keeps no place of. */
export function statementsMatching(policy: Policy, pattern: RegExp): Node[] {
  const text = policy.text.toWellFormed();
  const sources = statementsOf(text).filter(({ from, to }) => pattern.test(text.slice(from, to)));
  return sources.map((source) => statementAt(text, source));
}
