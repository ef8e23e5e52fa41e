import { bind, type Bindings, comparisonHolds, valuesUnder } from '../policy/bindings';
import { ConditionError } from '../policy/errors';
import { ensure, once } from '../policy/once';
import type { Clause, Fact, Pattern, Scalar } from '../policy/policy';
import { Relation, type Row } from './relation';

const MOST_DERIVED = 100_000;

/** A join can take very long and derive nothing, so the rows looked at are limited too. */
const MOST_WORK = 3_000_000;

/** The clauses to apply when a predicate gains a row, and the atom of each that the row may fit. */
export const triggersOf = once((clauses: Clause[]) => {
  const triggers = new Map<string, { clause: Clause; atom: number }[]>();
  for (const clause of clauses) {
    for (const [atom, { predicate }] of clause.positive.entries())
      ensure(triggers, predicate, () => []).push({ clause, atom });
  }
  return triggers;
});

/** Facts and clauses that are worked out together. `starters` are the clauses that no row of the layer would set off. */
export interface Layer {
  facts: Fact[];
  clauses: Clause[];
  starters: Clause[];
}

/** What holds: the rows of some predicates, on top of a finished model of others. */
export class Model {
  private readonly relations = new Map<string, Relation>();
  private readonly queue: Row[] = [];
  private derived: number;
  /** Steps so far. Each search sets where it starts, so that explaining a decision cannot use up what deciding needs. */
  work = 0;
  protected readonly unknownPasses: boolean = false;

  constructor(private readonly base?: Model) {
    this.derived = base?.derived ?? 0;
  }

  relation(predicate: string): Relation | undefined {
    return this.relations.get(predicate) ?? this.base?.relation(predicate);
  }

  add(row: Row): void {
    if (!ensure(this.relations, row.predicate, () => new Relation()).add(row)) return;
    this.queue.push(row);
    if (row.from && ++this.derived > MOST_DERIVED)
      throw new ConditionError('the logic derives more than 100,000 facts');
  }

  spend(work: number): void {
    if ((this.work += work) > MOST_WORK) throw new ConditionError('the logic takes more than 3,000,000 steps');
  }

  /** Adds the facts, and applies the clauses until nothing new follows. */
  saturate({ facts, clauses, starters }: Layer): this {
    for (const fact of facts) this.add({ predicate: fact.predicate, values: fact.values, by: fact });
    const add = (row: Row) => this.add(row);
    for (const clause of starters) this.apply(clause, new Map(), [], add);
    const triggers = triggersOf(clauses);
    for (const row of this.queue) {
      for (const { clause, atom } of triggers.get(row.predicate) ?? []) {
        const bindings: Bindings = new Map();
        const from: Row[] = [];
        from[atom] = row;
        this.spend(1);
        if (this.fits(clause.positive[atom] as Pattern, row, bindings)) this.apply(clause, bindings, from, add);
      }
    }
    this.queue.length = 0;
    return this;
  }

  /** The first row with these values that follows by one of the clauses. All are tried, so that no error is passed over. */
  derive(clauses: Clause[], values: Scalar[]): Row | undefined {
    let first: Row | undefined;
    for (const clause of clauses) {
      const bindings: Bindings = new Map();
      if (bind(clause.head, values, bindings)) this.apply(clause, bindings, [], (row) => (first ??= row));
    }
    return first;
  }

  /** Gives each row that follows by a clause from these bindings, and from the rows already chosen in `from`. */
  private apply(clause: Clause, bindings: Bindings, from: (Row | undefined)[], found: (row: Row) => void): void {
    let next: { at: number; atom: Pattern; rows: Row[] } | undefined;
    for (const [at, atom] of clause.positive.entries()) {
      const rows = from[at] ? undefined : this.candidates(atom, bindings);
      if (rows && (!next || rows.length < next.rows.length)) next = { at, atom, rows };
    }
    if (!next) {
      if (!this.passes(clause, bindings)) return;
      const values = valuesUnder(clause.head, bindings).map((value) => value ?? null);
      found({ predicate: clause.head.predicate, values, by: clause, from: [...from] as Row[] });
      return;
    }
    const { at, atom, rows } = next;
    this.matches(atom, rows, bindings, (row) => {
      from[at] = row;
      this.apply(clause, bindings, from, found);
    });
    from[at] = undefined;
  }

  candidates(atom: Pattern, bindings: Bindings): Row[] {
    this.spend(1);
    return this.relation(atom.predicate)?.candidates(valuesUnder(atom, bindings)) ?? [];
  }

  /** Calls `visit` for each of the rows that fits the atom, with its variables bound meanwhile. */
  matches(atom: Pattern, rows: Row[], bindings: Bindings, visit: (row: Row) => void): void {
    const fresh: string[] = [];
    this.spend(rows.length);
    // Rows that are added meanwhile get their own turn from the queue.
    for (const row of rows.slice()) {
      if (this.fits(atom, row, bindings, fresh)) visit(row);
      for (const name of fresh.splice(0)) bindings.delete(name);
    }
  }

  protected fits(atom: Pattern, row: Row, bindings: Bindings, fresh?: string[]): boolean {
    return bind(atom, row.values, bindings, fresh);
  }

  denies(atom: Pattern, bindings: Bindings): boolean {
    return this.relation(atom.predicate)?.find(valuesUnder(atom, bindings) as Scalar[]) !== undefined;
  }

  /** A wrong type is an error only where the rest of the body holds, so the order of a body does not matter. */
  private passes({ negative, comparisons }: Clause, bindings: Bindings): boolean {
    if (negative.some((atom) => this.denies(atom, bindings))) return false;
    let firstError: ConditionError | undefined;
    let unknown = false;
    for (const comparison of comparisons) {
      try {
        const truth = comparisonHolds(comparison, bindings);
        if (truth === false) return false;
        unknown ||= truth === undefined;
      } catch (error) {
        if (!(error instanceof ConditionError)) throw error;
        this.spend(100);
        firstError ??= error;
      }
    }
    if (firstError) throw firstError;
    return this.unknownPasses || !unknown;
  }
}
