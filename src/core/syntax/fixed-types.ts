// The types that can be told from a policy's text alone, so that a test which could never work is refused.
import { once } from '../policy/once';
import type { FunctionCall, Sign, Term } from '../policy/policy';
import { typeOf } from '../policy/values';
import { refuse, shown } from './diagnostic';

export const TIME = 'a time';
export const DURATION = 'a duration';
const NUMBER = 'a number';

export const isTemporal = (type: string | undefined) => type === TIME || type === DURATION;

const CALCULATIONS = new Map([
  [`${TIME} - ${TIME}`, DURATION],
  [`${TIME} - ${DURATION}`, TIME],
  [`${TIME} + ${DURATION}`, TIME],
  [`${DURATION} + ${TIME}`, TIME],
  [`${DURATION} + ${DURATION}`, DURATION],
  [`${DURATION} - ${DURATION}`, DURATION],
  [`${DURATION} * ${NUMBER}`, DURATION],
  [`${NUMBER} * ${DURATION}`, DURATION],
]);

function calculated(left: string, sign: Sign, term: Term): string {
  const right = fixedType(term) ?? NUMBER;
  if (!isTemporal(left) && !isTemporal(right)) return NUMBER;
  return (
    CALCULATIONS.get(`${left} ${sign} ${right}`) ??
    refuse(
      term,
      `There is no ${shown(`${left} ${sign} ${right}`)}.`,
      'Write time(x) for a time, and 24h for a duration.',
    )
  );
}

function resultOf({ name, terms }: FunctionCall): string {
  if (name === 'min' || name === 'max') return (terms[0] && fixedType(terms[0])) ?? NUMBER;
  return { now: TIME, time: TIME, hour: NUMBER, weekday: 'text', host: 'text' }[name];
}

/** The type that a term has in every call, if it has one. */
export const fixedType: (term: Term) => string | undefined = once((term: Term) => {
  switch (term.kind) {
    case 'literal':
      return typeOf(term.value);
    case 'reference':
    case 'earlier':
      return term.path[0] === 'arguments' || term.path[0] === 'answer' ? undefined : 'text';
    case 'variable':
    case 'element':
    case 'member':
      return undefined;
    case 'let':
      return fixedType(term.of);
    case 'history':
      return term.gives === 'answer' ? undefined : term.gives === 'request' ? 'text' : NUMBER;
    case 'function':
      return resultOf(term);
    case 'duration':
      return DURATION;
    case 'arithmetic':
      return term.rest.reduce((type, next) => calculated(type, next.sign, next.term), fixedType(term.first) ?? NUMBER);
    case 'length':
    case 'list-count':
    case 'list-sum':
      return NUMBER;
  }
});

export function requireType(term: Term, wanted: string[], user: string): Term {
  const type = fixedType(term);
  if (type !== undefined && !wanted.includes(type)) {
    refuse(term, `${shown(user)} needs ${wanted.join(' or ')}, and this is ${type}.`);
  }
  return term;
}

/** A call holds no time or duration as such, so here an unknown type will not do either. */
export function requireTemporal(term: Term, wanted: string, user: string): void {
  const type = fixedType(term);
  if (type === wanted) return;
  const message = `${shown(user)} needs ${wanted}, and this is ${type ?? 'a plain value'}.`;
  if (wanted === DURATION)
    refuse(term, message, 'A duration is 30s, 5m, 2h or 7d, a multiple of one, or a time less a time.');
  const meant = type === undefined || type === 'text' ? `time(${term.text})` : undefined;
  refuse(term, message, 'A time is now(), or time(x) of an ISO text.', meant);
}

/** Times go only with times, and durations with durations. */
export function requireAlike(terms: Term[], user: string): void {
  const type = terms.map(fixedType).find(isTemporal);
  if (type !== undefined) for (const term of terms) requireTemporal(term, type, user);
}
