import type { Column } from './summary-columns';
import type { ActTest } from '../../core/shell/act-tests';
import { readActTerm } from './act-terms';
import { CHOICES, type Field, fieldNamed, isActField, isColumn } from './fields';
import { foldCase } from './letter-case';
import { type Place, placesNamed } from './place';
import { readWanted } from './read-wanted';
import {
  hasOpenQuote,
  isTime,
  meaningsOf,
  type TextRange,
  type Term,
  termsOf,
  type Word,
  wordOf,
  wordsOf,
} from './terms';
import { readTime, type TimeRange } from './time-terms';
import { satisfies, type Wanted } from './wanted';
import type { Zone } from '../../core/call/time-zones';

/** A test that a summary can answer. */
export type SummaryTest = { negated: boolean } & (
  | { kind: 'column'; column: Column; any: Wanted[] }
  | { kind: 'seq'; any: Wanted[] }
  | { kind: 'time'; start: number; end: number }
);

/** A test that needs the line. A value with no `any` only has to be in one of its places. */
export type LineTest = { negated: boolean } & (
  | { kind: 'value'; places: Place[]; any?: Wanted[] }
  | { kind: 'text'; any: string[] }
  | { kind: 'request'; any: Wanted[] }
  | { kind: 'act'; test: ActTest }
);

/** A call matches if it passes every test. Plain data, so that it can be posted to a worker. */
export interface Filter {
  summary: SummaryTest[];
  line: LineTest[];
}

export interface Problem extends TextRange {
  message: string;
}

const LONGEST_FILTER = 4000;

const SAME_AS = new Map([
  ['allowed', 'allow'],
  ['asked', 'ask'],
  ['blocked', 'block'],
  ['failed', 'error'],
]);

/** Other query languages' syntax, which as free text would give a wrong count that looks right. */
const SLIPS: [RegExp, string][] = [
  [/^(AND|and|&&)$/, 'A call must pass every term, so no word is needed between them.'],
  [/^(OR|or|\|\|)$/, 'For either of two values, write decision:ask,block.'],
  [/^(\.\.\.?|TO)$|^\.\.\d+$/, 'A range has no spaces in it: write amount:100..500.'],
  [/^-?\d[\d.]*[<>]=?[\w.]+[<>]=?-?[\d.]+$/, 'For a range, write amount:100..500.'],
  [/^!\w+:./, 'To leave something out, write -service:mail.'],
  [/^\(+\w+:./, 'A filter has no brackets. For either of two values, write decision:ask,block.'],
  [/^NOT$/, 'To leave something out, write -service:mail.'],
  [/^([<>!=]?=|[<>])(-?[\d.,]+)?$|^:$/, 'A term has no spaces in it: write amount:>100.'],
];

/** The filter that the readable terms make, and what is wrong with each of the others. */
export function parseFilter(text: string, now: number, zone?: Zone): { filter: Filter; problems: Problem[] } {
  const filter: Filter = { summary: [], line: [] };
  if (text.length > LONGEST_FILTER) {
    const message = 'A filter can have 4,000 characters at most. Search for a part of this text.';
    return { filter, problems: [{ from: 0, to: text.length, message }] };
  }
  const problems: Problem[] = [];
  const terms = termsOf(text);
  // An `until` with no year follows the `since`, wherever that stands.
  const since = terms.filter(({ name, negated }) => name?.toLowerCase() === 'since' && !negated);
  const starts = since
    .map((term) => readTime(term, now, zone))
    .map((time) => (typeof time === 'string' ? -Infinity : time.start));
  const timeTest = (term: Term, negated: boolean): SummaryTest | string => {
    const time = readTime(term, now, zone, Math.max(...starts));
    if (typeof time === 'string') return time;
    const { start, end } = timeRangeOf(filter);
    if (negated || Math.max(start, time.start) < Math.min(end, time.end)) return { kind: 'time', negated, ...time };
    return 'With this term the time ends before it starts. Check the dates and their years.';
  };
  for (const [at, term] of terms.entries()) {
    const [before, after] = [terms[at - 1], terms[at + 1]];
    if (before && negates(before, term)) continue;
    if (after && negates(term, after)) {
      const meant = `-${text.slice(after.from, after.to)}`;
      const message = `To leave something out, write ${meant}. To search for ${term.value}, put it in quotes.`;
      problems.push({ from: term.from, to: after.to, message });
      continue;
    }
    const test = slipIn(term, text) ?? splitValue(before, term, after) ?? readTerm(term, timeTest);
    if (typeof test === 'string') problems.push({ from: term.from, to: term.to, message: test });
    else if (test.kind === 'column' || test.kind === 'seq' || test.kind === 'time')
      addSummaryTest(filter.summary, test);
    else filter.line.push(test);
  }
  return { filter, problems };
}

/** The stretch of time outside which nothing matches. */
export function timeRangeOf({ summary }: Filter): TimeRange {
  const times = summary.flatMap((test) => (test.kind === 'time' && !test.negated ? test : []));
  return { start: Math.max(...times.map(({ start }) => start)), end: Math.min(...times.map(({ end }) => end)) };
}

/** The test for exactly one of these values. */
export function oneOf(column: Column, values: string[]): SummaryTest {
  return { kind: 'column', negated: false, column, any: values.map((text) => ({ test: 'exactly', text })) };
}

export function isEmpty({ summary, line }: Filter): boolean {
  return summary.length + line.length === 0;
}

/** `agent:a agent:b` means either, since no call has both. A call can be both `is:masked` and `is:imported`. */
export function meansEither(test: SummaryTest): test is SummaryTest & { kind: 'column'; negated: false } {
  return test.kind === 'column' && !test.negated && test.column !== 'is';
}

function addSummaryTest(tests: SummaryTest[], test: SummaryTest): void {
  const same = meansEither(test) && tests.filter(meansEither).find(({ column }) => column === test.column);
  if (same) same.any.push(...test.any);
  else tests.push(test);
}

/** `not outcome:error`, which would list the very calls that it was meant to leave out. */
function negates(word: Term, next: Term): boolean {
  return word.name === undefined && next.name !== undefined && /^(not?|without|except|[-!])$/i.test(word.value);
}

/** A word at the very end may be the start of a longer one, as `or` is of `order_id`. */
function slipIn({ name, value, to }: Term, text: string): string | undefined {
  if (name !== undefined || (to === text.length && /^[a-z]/i.test(value))) return undefined;
  const slip = SLIPS.find(([pattern]) => pattern.test(value));
  return slip && `${slip[1]} To search for ${value}, put it in quotes.`;
}

/** `amount:100 - 200` and `decision:ask, block`, whose ends would be searched for as text. */
function splitValue(before: Term | undefined, term: Term, after: Term | undefined): string | undefined {
  if (term.name !== undefined || before?.name === undefined) return undefined;
  if (before.value.endsWith(',') && !/^["“]/.test(term.value)) {
    return `A list has no spaces in it: write ${before.name}:${before.value}${term.value}.`;
  }
  const joins = /^([-–—…]|to|through)$/i.test(term.value) && /\d$/.test(before.value) && /^\d/.test(after?.value ?? '');
  return joins
    ? `A range has no spaces in it: write ${before.name}:${before.value}..${after?.value ?? ''}.`
    : undefined;
}

function readTerm(
  term: Term,
  timeTest: (term: Term, negated: boolean) => SummaryTest | string,
): SummaryTest | LineTest | string {
  const { name, value, operator } = term;
  const negated = term.negated !== (operator === '!=');
  if (hasOpenQuote(value)) {
    return `This quote is never closed. ${value.endsWith('\\"') ? 'Write its last backslash twice.' : 'Add a " at its end.'}`;
  }
  if (name === undefined) {
    if (/^#\d+(\.\.\d*|[-–]#?\d+)?$/.test(value))
      return readTerm({ ...term, name: 'seq', value: value.slice(1).replace(/[-–]#?/, '..') }, timeTest);
    const any = meaningsOf(wordOf(value));
    return any[0] === ''
      ? 'These quotes are empty. Put the text to find between them.'
      : { kind: 'text', negated, any };
  }

  const field = fieldNamed(name);
  if (wordsOf(value).length === 0) {
    return `${name}:${operator} needs a value, with no space before it. To search for this text, put it in quotes.`;
  }
  if (isTime(term)) return timeTest(term, negated);
  if (isActField(field)) {
    const test = readActTerm(field, term);
    return typeof test === 'string' ? test : { kind: 'act', negated, test };
  }
  if (field === 'request') return { kind: 'request', negated, any: wordsOf(value).map(partOfText) };
  if (isColumn(field)) {
    const any = readColumn(field, term);
    return typeof any === 'string' ? any : { kind: 'column', negated, column: field, any };
  }

  if (field === 'has' && /[<>]/.test(operator)) return 'has: takes only a name. To compare, write amount:>100.';
  if (field === 'seq' && /[^\d.,*"]/.test(value))
    return 'A record’s number has only digits. Write seq:12 or seq:10..20.';
  const any = field === 'has' ? undefined : readWanted(term);
  if (typeof any === 'string') return any;
  if (field === 'seq' && any) return { kind: 'seq', negated, any };
  const places = placesNamed(any ? name : value);
  if (places.length === 0)
    return `“${value}” is not an argument’s name. Write it as has:amount or has:args["odd key"].`;
  return { kind: 'value', negated, places, any };
}

function readColumn(column: Column, { value, operator }: Term): Wanted[] | string {
  if (/[<>]/.test(operator))
    return `${column} is not a number, so ${operator} does not apply. For an argument of this name, write args.${column}.`;
  if (column === 'rule' && /^\d+(\.\.|-)\d+$/.test(value)) {
    return 'rule takes no range. List its lines, as in rule:3,4,5, or put a part of its text in quotes.';
  }
  const any: Wanted[] = [];
  const words = wordsOf(value).flatMap((word) => meaningsOf(word, operator).map((text) => ({ ...word, text })));
  for (const { text, quoted } of words) {
    const wanted = readColumnWord(column, text, quoted, operator.startsWith('='));
    const choices = CHOICES[column];
    if (choices && !choices.some((choice) => satisfies(choice, wanted))) {
      return `“${text}” is not a value of ${column}. Use ${choices.slice(0, -1).join(', ')} or ${choices.at(-1) ?? ''}.`;
    }
    any.push(wanted);
  }
  return any;
}

function partOfText({ text, quoted }: Word): Wanted {
  return { test: 'like', parts: ['', ...(quoted ? [foldCase(text)] : foldCase(text).split('*')), ''] };
}

function readColumnWord(field: Field, text: string, quoted: boolean, equals: boolean): Wanted {
  const lower = foldCase(text);
  if (field === 'decision' && equals) return { test: 'counted', text: SAME_AS.get(lower) ?? lower };
  if (CHOICES[field]) return { test: 'like', parts: (SAME_AS.get(lower) ?? lower).replace(/[ _]/, '-').split('*') };
  if (field === 'rule' && !equals && !/^\d+$/.test(text)) return partOfText({ text, quoted });
  return quoted || equals ? { test: 'exactly', text } : { test: 'like', parts: lower.split('*') };
}
