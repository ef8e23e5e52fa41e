// Which absent value made a test unknown.
import { knowledgeOf } from '../../core/logic/prove';
import type { Scope } from '../../core/policy/evaluate/scope';
import { valueOf } from '../../core/policy/evaluate/terms';
import { Uncertain } from '../../core/policy/evaluate/uncertain';
import { lookUp } from '../../core/policy/lookup';
import type { Term } from '../../core/policy/policy';
import { pathText } from '../../core/policy/values';
import { type DecidingTest, termsOf } from './deciding-tests';

/** The innermost term whose absence leaves this one without a value. A `let` is named as such if it names an answer. */
function missingBehindTerm(term: Term, scope: Scope): string | undefined {
  scope.work = 0;
  const value = valueOf(term, scope) ?? null;
  if (value !== null && !(value instanceof Uncertain)) return undefined;
  const first = (terms: Term[]) =>
    terms.map((each) => missingBehindTerm(each, scope)).find((name) => name !== undefined);
  const own = value === null ? term.text : undefined;
  switch (term.kind) {
    case 'history': {
      const lacksRun = term.windowMs === undefined && scope.action.run === undefined;
      return first(term.matches.map((match) => match.own)) ?? (lacksRun ? 'run' : own);
    }
    case 'let': {
      const inner = missingBehindTerm(term.of, scope);
      return inner === term.of.text ? own : inner;
    }
    case 'member':
      return first(term.of.kind === 'let' ? [term.of, term.key] : [term.key]) ?? own;
    case 'length':
      return first([term.of]);
    case 'arithmetic':
      return first([term.first, ...term.rest.map((each) => each.term)]);
    case 'function':
      return first(term.terms) ?? own;
    case 'list-count':
    case 'list-sum':
      return first([term.list]) ?? (value === null ? `a value in ${term.text}` : undefined);
    default:
      return own;
  }
}

/** The name of the value whose absence made a test unknown. */
export function missingIn(test: DecidingTest['test'], scope: Scope): string | undefined {
  const keys = test.kind === 'origin' ? test.source.matches.map(({ own }) => own) : [];
  return [...termsOf(test), ...keys].map((term) => missingBehindTerm(term, scope)).find((name) => name !== undefined);
}

/** The argument whose absence left a goal's clauses undecided, as a condition writes it. */
export function missingBehind(test: DecidingTest['test'], scope: Scope): string | undefined {
  const knowledge = test.kind === 'goal' ? knowledgeOf(test, scope) : undefined;
  const name = knowledge?.doubt?.missing.find(
    (path) => /^\w+$/.test(path) && lookUp(scope.action, ['arguments', path]) === undefined,
  );
  return name === undefined || knowledge?.secret ? undefined : pathText(['arguments', name]);
}
