// The core says where a policy cannot be read. This says what was probably meant, and offers the fix.
import type { Span } from '../../core/policy/policy';
import { formatDiagnostic, locate, type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { parsePolicy } from '../../core/syntax/parse';
import type { Parsed } from '../../core/syntax/read-policy';
import { nearWords } from './spelling';
import { syntaxError } from './syntax-error';

function whyItStopped(text: string, statement: Span, at: number): Problem {
  const moved = <Part extends Span>(part: Part) => ({
    ...part,
    from: statement.from + part.from,
    to: statement.from + part.to,
  });
  const problem = moved(syntaxError(text.slice(statement.from, statement.to).toWellFormed(), at - statement.from));
  return problem.fix ? { ...problem, fix: moved(problem.fix) } : problem;
}

function advised(text: string, problem: Problem): Problem {
  const { from, to, message, help, stoppedIn, undefinedName } = problem;
  if (stoppedIn) return whyItStopped(text, stoppedIn, from);
  if (!undefinedName) return problem;
  const name = text.slice(from, to);
  const [near] = nearWords(name, undefinedName.defined);
  switch (undefinedName.kind) {
    case 'function':
      return problemAt(problem, message, help, /^(len|size|l[a-z]{3,5})$/i.test(name) ? 'length' : near);
    case 'predicate':
      return problemAt(problem, message, near ? `Did you mean ${shown(near)}?` : help, near);
    case 'variable':
      // Every short variable is near every other.
      return near && name.length > 2
        ? problemAt(problem, message, `Did you mean ${near}?`, near)
        : problemAt(problem, message, help);
  }
}

/** As `parsePolicy`, with errors that are fit to show to the policy's author. */
export function parseWithAdvice(text: string): Parsed {
  const parsed = parsePolicy(text);
  if (parsed.ok) return parsed;
  return { ok: false, diagnostics: parsed.diagnostics.map((each) => locate(text, advised(text, each))) };
}

/** A text's first error in words, or nothing if it has none. */
export function firstError(text: string): string {
  const parsed = parseWithAdvice(text);
  return parsed.ok ? '' : parsed.diagnostics.slice(0, 1).map(formatDiagnostic).join('');
}
