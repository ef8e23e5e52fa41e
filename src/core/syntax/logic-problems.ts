import { counted } from '../call/wording';
import { CALL_PREDICATES, type Fact, type Goal, type Pattern, type Policy } from '../policy/policy';
import { nodesOf } from '../policy/walk';
import { type Problem, problemAt, shown } from './diagnostic';

/** What only the whole policy shows: predicates that nothing defines, wrong numbers of values, and unsafe `not`. */
export function* logicProblems({ facts, clauses, rules }: Policy): Generator<Problem> {
  const arities = new Map(CALL_PREDICATES);
  const derived = new Set(clauses.map(({ head }) => head.predicate));
  const definitions = [...facts.map((fact) => ({ ...fact, terms: fact.values })), ...clauses.map(({ head }) => head)];
  for (const { predicate, terms } of definitions) if (!arities.has(predicate)) arities.set(predicate, terms.length);

  const nameOf = ({ from, predicate }: Pattern | Goal | Fact) => ({ from, to: from + predicate.length });
  const negated = clauses.flatMap(({ negative }) => negative);
  const used = [
    ...clauses.flatMap(({ positive }) => positive),
    ...negated,
    ...rules.flatMap(({ condition }) => nodesOf(condition, 'goal')),
  ];
  for (const atom of [...definitions, ...used]) {
    const arity = arities.get(atom.predicate);
    if (arity === undefined) {
      const message = `No fact or clause defines ${shown(atom.predicate)}.`;
      const problem = problemAt(nameOf(atom), message, 'Add a fact or a clause for it.');
      yield { ...problem, undefinedName: { kind: 'predicate', defined: [...arities.keys()] } };
    } else if (arity !== atom.terms.length) {
      yield problemAt(
        atom,
        `${shown(atom.predicate)} takes ${counted(arity, 'value')}, and has ${atom.terms.length} here.`,
        'A predicate takes the same number everywhere.',
      );
    }
  }
  for (const atom of negated.filter(({ predicate }) => derived.has(predicate) || CALL_PREDICATES.has(predicate))) {
    yield problemAt(
      nameOf(atom),
      `"not" needs a predicate that only fact lines define, and ${shown(atom.predicate)} is not one.`,
      `Put the "not" in the rule's condition, or compare with !=.`,
    );
  }
}
