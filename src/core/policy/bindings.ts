// What a clause's variables stand for. The prover and the checker agree on this much, and share nothing else.
import { compare, type Comparing } from './evaluate/compare';
import { arithmetic, lengthOf } from './evaluate/numbers';
import { spend } from './evaluate/scope';
import type { Truth, Value } from './evaluate/uncertain';
import { type Comparison, type Pattern, PLACEHOLDER, type Scalar, type Term } from './policy';
import { clip } from './values';

export type Bindings = Map<string, Scalar>;

const IN_A_CLAUSE: Comparing = { replaying: false, place: () => ({}), spend: (steps) => spend({ work: 0 }, steps) };

/** Throws a ConditionError on a value of the wrong type. */
export function comparisonHolds(comparison: Comparison, bindings: Bindings): Truth {
  return compare(
    comparison,
    valueUnder(comparison.left, bindings),
    valueUnder(comparison.right, bindings),
    IN_A_CLAUSE,
  );
}

export function valueUnder(term: Term, bindings: Bindings): Value {
  if (term.kind === 'variable') return bindings.get(term.name);
  if (term.kind === 'literal') return term.value;
  if (term.kind === 'duration') return term.ms;
  if (term.kind === 'length') return lengthOf(term.of, valueUnder(term.of, bindings));
  if (term.kind === 'arithmetic') return arithmetic(term, (part) => valueUnder(part, bindings));
  throw new Error(`A clause cannot hold ${term.text}.`);
}

/** An atom's values, with undefined for each variable that has none yet. */
export function valuesUnder({ terms }: Pattern, bindings: Bindings): (Scalar | undefined)[] {
  return terms.map((term) => (term.kind === 'literal' ? (term.value as Scalar) : bindings.get(term.name)));
}

/** Whether the values fit the atom. Variables that get a value are added to `bindings`, and listed in `fresh`. */
export function bind(
  { terms }: Pattern,
  values: (Scalar | undefined)[],
  bindings: Bindings,
  fresh?: string[],
): boolean {
  return terms.every((term, at) => {
    const value = values[at];
    if (value === undefined) return true;
    if (term.kind === 'literal') return term.value === value;
    if (bindings.has(term.name)) return bindings.get(term.name) === value;
    if (term.name === '_') return true;
    bindings.set(term.name, value);
    fresh?.push(term.name);
    return true;
  });
}

/** A `because` text, with `unknown` for a variable that has no value. */
export function fillIn(because: string, bindings: Bindings, unknown: string): string {
  return because.replace(PLACEHOLDER, (_, name: string) =>
    bindings.has(name) ? clip(String(bindings.get(name))) : unknown,
  );
}
