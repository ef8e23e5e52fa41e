import { isZone } from '../call/time-zones';
import { counted } from '../call/wording';
import { parseTime } from '../policy/evaluate/time';
import type { FunctionName, Term } from '../policy/policy';
import { problemAt, refuse, shown, Unreadable } from './diagnostic';
import { DURATION, requireAlike, requireTemporal, requireType, TIME } from './fixed-types';
import { readRequests } from './read-history';
import { refuseInWhere } from './read-path';
import { readTerm } from './read-term';
import type { Setting } from './setting';
import { type Node, partAt, written } from './statements';

/** Each function as it is written. */
export const FUNCTION_FORMS = new Map([
  ['min', 'min(a, b)'],
  ['max', 'max(a, b)'],
  ['now', 'now()'],
  ['time', 'time(TEXT)'],
  ['hour', 'hour(TIME, "Europe/Berlin")'],
  ['weekday', 'weekday(TIME, "Europe/Berlin")'],
  ['host', 'host(URL)'],
  ['request', 'request()'],
  ['via', 'via()'],
  ['cwd', 'cwd()'],
  ['label', 'label("NAME")'],
]);

function refuseUnknown(name: Node): never {
  if (/^answer$/i.test(name.text))
    refuse(
      name,
      '"answer" needs to know which calls.',
      'Write answer(OPERATIONS in this run), or a duration after "in".',
    );
  const known = ['length', 'count', 'sum', 'answer', ...FUNCTION_FORMS.keys()];
  const problem = problemAt(name, `${shown(name.text)} is not a function.`, `The functions are ${known.join(', ')}.`);
  throw new Unreadable({ ...problem, undefinedName: { kind: 'function', defined: known } });
}

function quotedText(term: Term, user: string): string {
  if (term.kind === 'let') return quotedText(term.of, user);
  if (term.kind === 'literal' && typeof term.value === 'string') return term.value;
  return refuse(term, `${shown(user)} needs text in double quotes here.`);
}

function checkTerms(name: FunctionName, terms: Term[]): void {
  const [first, second] = terms;
  if (!first) return;
  if (name === 'min' || name === 'max') {
    for (const term of terms) requireType(term, ['a number', TIME, DURATION], name);
    requireAlike(terms, name);
  } else if (second) {
    requireTemporal(first, TIME, name);
    const zone = quotedText(second, name);
    if (!isZone(zone))
      refuse(second, `${shown(zone)} is not a time zone.`, 'Write a name such as "Europe/Berlin" or "UTC".');
  } else requireType(first, ['text'], name);
  if (name === 'time' && first.kind === 'literal' && parseTime(quotedText(first, name)) === undefined)
    refuse(first, 'This is not an ISO time.', 'Write it as "2026-05-15" or "2026-05-15T15:00:00+02:00".');
}

/** A name with brackets, where a value is needed. Where a test is needed, the same text names a predicate. */
export function readFunction(node: Node, setting: Setting): Term {
  const name = partAt(node, 0).text.toLowerCase();
  const form = FUNCTION_FORMS.get(name) ?? refuseUnknown(partAt(node, 0));
  if (!setting.terms) refuse(node, `A clause cannot use ${shown(name)}.`, "Test it in the rule's condition.");
  const terms = node.parts.slice(1).map((part) => readTerm(part, setting));
  const arity = form.endsWith('()') ? 0 : form.split(',').length;
  if (terms.length !== arity) refuse(node, `${shown(name)} takes ${counted(arity, 'value')}.`, `Write ${form}.`);
  if (setting.inWhere && (arity === 0 || name === 'label')) refuseInWhere(node, "Test it in the rule's condition.");
  if (name === 'request') return readRequests(node, setting);
  if (name === 'via' || name === 'cwd') return { kind: 'reference', ...written(node), path: [name] };
  if (name === 'label')
    return { kind: 'reference', ...written(node), path: ['labels', ...terms.map((term) => quotedText(term, name))] };
  checkTerms(name as FunctionName, terms);
  return { kind: 'function', ...written(node), name: name as FunctionName, terms };
}
