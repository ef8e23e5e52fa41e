import type { Span } from '../policy/policy';
import { textLines } from '../text/lines';

export interface Fix extends Span {
  insert: string;
}

/** What is wrong and where: one line, with the next step apart. */
export interface Problem extends Span {
  message: string;
  help?: string;
  fix?: Fix;
  /** Set where the grammar could not go on: the statement that it was reading. policy/mistakes works out why. */
  stoppedIn?: Span;
  /** Set for a name that nothing defines, with the names that could stand there. */
  undefinedName?: { kind: 'function' | 'predicate' | 'variable'; defined: string[] };
}

/** Lines and columns count from 1. */
export interface Diagnostic extends Problem {
  line: number;
  column: number;
}

/** Stops the reading of one statement. It never leaves the parser. */
export class Unreadable extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** `insert`, if given, is the text that should stand in the span's place. */
export function problemAt({ from, to }: Span, message: string, help?: string, insert?: string): Problem {
  return { from, to, message, ...(help && { help }), ...(insert !== undefined && { fix: { from, to, insert } }) };
}

export function refuse(...problem: Parameters<typeof problemAt>): never {
  throw new Unreadable(problemAt(...problem));
}

export function locate(text: string, problem: Problem): Diagnostic {
  const lines = textLines(text.slice(0, problem.from));
  return { ...problem, line: lines.length, column: (lines.at(-1) ?? '').replace(/^\uFEFF/, '').length + 1 };
}

/** `Line 3, column 28: "=>" is not an operator. Write ">=".` */
export function formatDiagnostic({ line, column, message, help }: Diagnostic): string {
  return `Line ${line}, column ${column}: ${message}${help === undefined ? '' : ` ${help}`}`;
}
