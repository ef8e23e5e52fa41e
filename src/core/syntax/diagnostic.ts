import { visibleLine } from '../call/visible';
import type { Span } from '../policy/policy';
import { textLines } from '../text/lines';

export interface Fix extends Span {
  insert: string;
  /** What its button says, where the new text itself would not say it well. */
  name?: string;
}

/** What is wrong, or legal and probably not meant, and where: one line, with the next step apart. */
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

/** A `fix` that is a text should stand in the span's place. */
export function problemAt({ from, to }: Span, message: string, help?: string, fix?: string | Fix): Problem {
  const placed = typeof fix === 'string' ? { from, to, insert: fix } : fix;
  return { from, to, message, ...(help && { help }), ...(placed && { fix: placed }) };
}

export function refuse(...problem: Parameters<typeof problemAt>): never {
  throw new Unreadable(problemAt(...problem));
}

const LONGEST_SHOWN = 40;

/** A piece of the policy, as a message quotes it. */
export function shown(text: string): string {
  return `"${visibleLine(text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}…` : text)}"`;
}

export const listed = (choices: string[]) => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices);

export function locate(text: string, problem: Problem): Diagnostic {
  const lines = textLines(text.slice(0, problem.from));
  return { ...problem, line: lines.length, column: (lines.at(-1) ?? '').replace(/^\uFEFF/, '').length + 1 };
}

/** `Line 3, column 28: "=>" is not an operator. Write ">=".` */
export function formatDiagnostic({ line, column, message, help }: Diagnostic): string {
  return `Line ${line}, column ${column}: ${message}${help === undefined ? '' : ` ${help}`}`;
}
