// The parts of a policy that warnings look through.
import type { Comparison, Condition, Policy } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';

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
