import type { Act, ActVerb, HistoryTerm, OverList, Term, TextPattern } from '../policy/policy';

/** The large libraries that only some policies need. Each throws if it is given what it cannot compile. */
export interface Compilers {
  compilePattern: (source: string) => TextPattern;
  compileAct: (verb: ActVerb, patterns: string[], surely: boolean) => Pick<Act, 'find' | 'targets'>;
}

/** Where a condition or term stands, which says what its names mean. */
export interface Setting {
  compilers: Compilers;
  /** Collects history terms by meaning. Absent in a clause, which has none, and where names are variables. */
  terms?: Map<string, HistoryTerm>;
  /** Every `let` of the policy. One that has not been read has no term. */
  lets?: Map<string, Term | undefined>;
  /** The enclosing `x in LIST`, which name elements. */
  loops?: OverList[];
  inWhere?: boolean;
}
