// The parts of a policy that warnings look through.
import type { Comparison, Condition, Policy } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { attempt, type Node, statementIn, statementsOf } from '../../core/syntax/statements';

/** Every condition of the policy: the rules', those of their `where`s, and the clauses' comparisons. */
export function conditionsOf({ rules, clauses }: Policy): Condition[] {
  const conditions = rules.flatMap(({ condition }) => condition ?? []);
  const narrowing = conditions.flatMap((each) => nodesOf(each, 'history')).flatMap(({ where }) => where ?? []);
  return [...conditions, ...narrowing, ...clauses.flatMap(({ comparisons }) => comparisons)];
}

/** The texts on a comparison's right, if it is a text or a list of texts. */
export function textsOf({ right }: Comparison): string[] {
  const term = right.kind === 'let' ? right.of : right;
  const values = term.kind === 'literal' ? [term.value].flat() : [];
  return values.every((value) => typeof value === 'string') ? values : [];
}

export const comparisonsOf = (policy: Policy) => conditionsOf(policy).flatMap((each) => nodesOf(each, 'comparison'));

/** The syntax of the statements whose text has the pattern, for what a read policy keeps no place of. */
export function statementsMatching(policy: Policy, pattern: RegExp): Node[] {
  const text = policy.text.toWellFormed();
  return statementsOf(text).flatMap((source) => {
    const statement = text.slice(source.from, source.to);
    const tree = pattern.test(statement) && attempt(statement);
    return typeof tree === 'object' ? statementIn(tree, text, source) : [];
  });
}
