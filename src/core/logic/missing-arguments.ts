// Whether a goal that is not proved could have been, had the call given every argument that the clauses test.
import type { Arguments } from '../call/action';
import { lacksValue } from '../policy/argument-facts';
import { bind, type Bindings } from '../policy/bindings';
import { ConditionError, remembered } from '../policy/errors';
import { once } from '../policy/once';
import type { Clause, Pattern, Scalar } from '../policy/policy';
import { nodesOf } from '../policy/walk';
import { Model } from './model';
import type { Program } from './program';
import type { Row } from './relation';
import { type Types, typeSearch } from './types';

/** `argument("cc", _)` asks only whether there is one, and so does a variable that is used nowhere else. */
function testsValue(atom: Pattern, { head, positive, negative, comparisons }: Clause): boolean {
  const value = atom.terms[1];
  if (value?.kind !== 'variable') return value?.value !== null;
  const written = [...[head, ...positive, ...negative].flatMap(({ terms }) => terms), ...comparisons];
  const uses = written.flatMap((node) => nodesOf(node, 'variable')).filter(({ name }) => name === value.name);
  return value.name !== '_' && uses.length > 1;
}

/** The atoms that test an argument's value, each with its clause and the types that could pass. */
const testsOf = once((program: Program) => {
  const tests = new Map<Pattern, { clause: Clause; types: Types }>();
  for (const clause of program.clauses) {
    for (const atom of clause.positive.filter((each) => each.predicate === 'argument' && testsValue(each, clause)))
      tests.set(atom, { clause, types: typeSearch(program).ofTerm(atom.terms[1], clause) });
  }
  return tests;
});

/** The paths that an atom may test. A variable stands for those that the clause's other atoms can give it. */
function pathsOf({ terms: [path] }: Pattern, { positive }: Clause, model: Model): unknown[] {
  if (path?.kind !== 'variable') return [path?.value];
  return positive.flatMap(({ predicate, terms }) => {
    const column = terms.findIndex((term) => term.kind === 'variable' && term.name === path.name);
    const rows = column < 0 || predicate === 'argument' ? [] : (model.relation(predicate)?.rows ?? []);
    return rows.map(({ values }) => values[column]);
  });
}

/** What could hold, where null stands for any value. */
class OpenModel extends Model {
  protected override readonly unknownPasses = true;
  /** The predicates that have a row with null, which no index would find. */
  private readonly vague = new Set<string>();

  constructor(
    private readonly program: Program,
    private readonly absent: Set<Row>,
  ) {
    super(program.base());
  }

  override add(row: Row): void {
    if (row.values.includes(null)) this.vague.add(row.predicate);
    super.add(row);
  }

  override candidates(atom: Pattern, bindings: Bindings): Row[] {
    const indexed = super.candidates(atom, bindings);
    return this.vague.has(atom.predicate) ? (this.relation(atom.predicate)?.rows ?? []) : indexed;
  }

  protected override fits(atom: Pattern, row: Row, bindings: Bindings, fresh?: string[]): boolean {
    if (this.absent.has(row) && !testsOf(this.program).has(atom)) return false;
    const values = row.values.map((value) => value ?? undefined);
    return bind(atom, values, bindings, fresh);
  }
}

export class MissingArguments {
  /** The tested paths at which the call has no single value of a type that could pass. */
  readonly missing: string[];
  private readonly hasNull: boolean;
  private readonly open = remembered(() => this.saturated());

  /** `model` holds what is certain. */
  constructor(
    private readonly program: Program,
    private readonly model: Model,
    args: Arguments,
  ) {
    this.hasNull = model.relation('argument')?.rows.some(({ values }) => values[1] === null) === true;
    const missing = [...testsOf(program)].flatMap(([atom, { clause, types }]) =>
      pathsOf(atom, clause, model).filter(
        (path): path is string => typeof path === 'string' && lacksValue(args, path, types),
      ),
    );
    this.missing = [...new Set(missing)];
  }

  /** Where that cannot be worked out, it may. Its steps count with those of the proofs. */
  mayHold(predicate: string, values: Scalar[]): boolean {
    if (this.missing.length === 0 && !this.hasNull) return false;
    let open: Model | undefined;
    try {
      open = this.open();
      open.work = this.model.work;
      const rows = open.relation(predicate)?.rows ?? [];
      open.spend(rows.length);
      const isRow = rows.some((row) => row.values.every((value, at) => value === null || value === values[at]));
      return open.derive(this.program.own, values) !== undefined || isRow;
    } catch (error) {
      if (!(error instanceof ConditionError)) throw error;
      return true;
    } finally {
      this.model.work = open?.work ?? this.model.work;
    }
  }

  private saturated(): Model {
    const { program, model } = this;
    const absent = this.missing.map((path): Row => ({ predicate: 'argument', values: [path, null] }));
    const open = new OpenModel(program, new Set(absent));
    const given = program.reads.flatMap((predicate) => model.relation(predicate)?.rows ?? []);
    for (const row of [...given, ...absent]) open.add(row);
    return open.saturate(program.perCall);
  }
}
