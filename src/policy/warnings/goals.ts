import type { Policy, Term } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { type Problem, problemAt } from '../../core/syntax/diagnostic';

/** `_`, which stands for any value only in a clause. */
export const isAnyValue = (term: Term) => term.kind === 'reference' && term.text === '_';

/** The goals with a `_`. The fix gives the goal a clause of its own, in which `_` means what was meant. */
export function* goalsWithAnyValue({ rules, facts, clauses, text }: Policy): Generator<Problem> {
  const taken = new Set([...facts, ...clauses.map(({ head }) => head)].map(({ predicate }) => predicate));
  for (const rule of rules) {
    for (const goal of nodesOf(rule.condition, 'goal')) {
      const unnamed = goal.terms.find(isAnyValue);
      if (!unnamed) continue;
      let name = `${goal.predicate}_any`;
      for (let number = 2; taken.has(name); number++) name = `${goal.predicate}_any${number}`;
      const variables = goal.terms.map((term, index) => (isAnyValue(term) ? '_' : `V${index + 1}`));
      const head = `${name}(${variables.filter((each) => each !== '_').join(', ')})`;
      const values = goal.terms.filter((term) => !isAnyValue(term)).map((term) => term.text);
      const margin = /[ \t]*$/.exec(text.slice(Math.max(0, rule.from - 200), rule.from))?.[0] ?? '';
      const clause = `${head} if ${goal.predicate}(${variables.join(', ')})\n${margin}`;
      const insert = `${clause}${text.slice(rule.from, goal.from)}${name}(${values.join(', ')})`;
      yield problemAt(
        unnamed,
        `In a rule, "_" is an argument of that name. No call has it, so this goal is always unknown.`,
        '"_" stands for any value only in a clause.',
        { from: rule.from, to: goal.to, name: `Add the clause ${name}`, insert },
      );
    }
  }
}
