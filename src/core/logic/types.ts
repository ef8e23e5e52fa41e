// The types that a place in an atom can hold, so that `"5"` cannot slip past `fact banned(5)`.
import type { Clause, Literal, Variable } from '../policy/policy';
import { typeOf } from '../policy/values';
import type { Program } from './program';

/** As messages name them. Undefined if it may be any. */
export type Types = string[] | undefined;

const DEEPEST = 50;

/** For one question. Its findings are not shared, or an answer could depend on which question came first. */
export function typeSearch({ facts, clauses }: Program) {
  const known = new Map<string, Types>();

  function inColumn(predicate: string, column: number, depth = 0): Types {
    const key = `${predicate} ${column}`;
    if (known.has(key) || predicate === 'argument' || depth > DEEPEST) return known.get(key);
    // A predicate that rests on itself says nothing to itself.
    known.set(key, undefined);
    const sources = [
      ...facts.filter((fact) => fact.predicate === predicate).map(({ values }) => [typeOf(values[column] ?? null)]),
      ...clauses
        .filter(({ head }) => head.predicate === predicate)
        .map((clause) => ofTerm(clause.head.terms[column], clause, depth + 1)),
    ];
    const isKnown = sources.length > 0 && !sources.includes(undefined);
    known.set(key, isKnown ? [...new Set(sources.flatMap((types) => types ?? []))] : undefined);
    return known.get(key);
  }

  /** Those of a value in a clause, or of the first atom that narrows a variable. */
  function ofTerm(term: Variable | Literal | undefined, clause: Clause, depth = 0): Types {
    if (term?.kind !== 'variable') return term && [typeOf(term.value)];
    for (const { predicate, terms } of clause.positive) {
      const column = terms.findIndex((each) => each.kind === 'variable' && each.name === term.name);
      const types = column < 0 ? undefined : inColumn(predicate, column, depth);
      if (types) return types;
    }
    return undefined;
  }

  return { inColumn, ofTerm };
}
