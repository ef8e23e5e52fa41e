// Values that the language reads in one way, and that people write meaning another.
import { DAY_MS } from '../../core/call/durations';
import { writtenOut } from '../../core/policy/evaluate/compare';
import type { Comparison, Operator, Policy, Written } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/quoting';
import { comparisonsOf, conditionsOf, textsOf } from './conditions';
import type { Warning } from './warning';

export function* monthsThatAreMinutes(policy: Policy): Generator<Warning> {
  for (const condition of conditionsOf(policy)) {
    const windows = nodesOf(condition, 'history').flatMap(({ window }): Written | [] => window ?? []);
    for (const duration of [...windows, ...nodesOf(condition, 'duration')]) {
      const amount = /^([\d.]+)M$/.exec(duration.text)?.[1];
      if (amount === undefined) continue;
      const days = `${Math.round(Number(amount) * 30) || 1}d`;
      const minutes = `${amount} minute${amount === '1' ? '' : 's'}`;
      yield problemAt(
        duration,
        `${shown(duration.text)} is ${minutes}.`,
        `For months write ${days}, and for minutes ${amount}m.`,
        days,
      );
    }
  }
}

export function* datesThatAreSubtractions(policy: Policy): Generator<Warning> {
  for (const sum of conditionsOf(policy).flatMap((each) => nodesOf(each, 'arithmetic'))) {
    const [, year, month = '', day = ''] = /^(\d{4})-(\d\d?)-(\d\d?)$/.exec(sum.text) ?? [];
    if (year === undefined) continue;
    const date = `"${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}"`;
    const value = Number(year) - Number(month) - Number(day);
    yield problemAt(
      sum,
      `${sum.text} is a subtraction, and comes to ${value}.`,
      `A date goes in double quotes: ${date}.`,
      date,
    );
  }
}

/** A date alone is its day's first moment, as a text and as a time. So `<=` and `>` split that day from its times. */
export function* datesWithoutTheirDay(policy: Policy): Generator<Warning> {
  for (const comparison of comparisonsOf(policy)) {
    const { operator, left, right } = comparison;
    const dated =
      operator === '<=' || operator === '>' ? right : operator === '>=' || operator === '<' ? left : undefined;
    const named = dated && writtenOut(dated);
    const date = named?.kind === 'function' && named.name === 'time' ? named.terms[0] : named;
    const day = date?.kind === 'literal' && typeof date.value === 'string' ? date.value : '';
    const start = /^\d{4}-\d\d-\d\d$/.test(day) ? Date.parse(day) : NaN;
    if (!named || Number.isNaN(start)) continue;
    const next = named.text.replace(day, new Date(start + DAY_MS).toISOString().slice(0, 10));
    const isUpTo = operator.endsWith('=');
    const sign = isUpTo ? operator.charAt(0) : `${operator}=`;
    const meant = dated === right ? `${left.text} ${sign} ${next}` : `${next} ${sign} ${right.text}`;
    yield problemAt(
      comparison,
      `A time on ${day} comes after that date alone, so ${isUpTo ? 'the last day is left out' : 'that day is let in'}.`,
      `To ${isUpTo ? 'include all of' : 'begin after'} that day, write ${meant}.`,
      meant,
    );
  }
}

/** Where a star in the text is probably meant as a wildcard. In `rm *` and `SELECT * FROM` it is not. */
const WILDCARD: Partial<Record<Operator, RegExp>> = {
  '=': /^\*[^\s*]|[^\s*]\*$/,
  '!=': /^\*[^\s*]|[^\s*]\*$/,
  in: /^\*[^\s*]|[^\s*]\*$/,
  contains: /^\*[^\s*].*(?<![\s*])\*$/,
  'contains text': /^\*[^\s*].*(?<![\s*])\*$/,
  'starts with': /[^\s*]\*$/,
  'ends with': /^\*[^\s*]/,
};

/** The test that `subject` is this text, with any text for each star. */
function wildcardTest(subject: string, glob: string): string {
  const texts = glob.split(/\*+/);
  const [first = '', second = '', third] = texts;
  if (texts.length === 1) return `${subject} = ${JSON.stringify(glob)}`;
  if (texts.length === 2 && second === '') return `${subject} starts with ${JSON.stringify(first)}`;
  if (texts.length === 2 && first === '') return `${subject} ends with ${JSON.stringify(second)}`;
  if (texts.length === 3 && first === '' && third === '') return `${subject} contains text ${JSON.stringify(second)}`;
  const escaped = texts.map((text) => text.replace(/[\\^$.|?+()[\]{}]/g, '\\$&'));
  return `${subject} matches ${JSON.stringify(`(?s)^${escaped.join('.*')}$`)}`;
}

/** A clause's body has no `or`, and no `not` before a comparison. */
const isInClause = ({ left }: Comparison) => nodesOf(left, 'variable').length > 0;

const anyOf = (tests: string[]) => (tests.length === 1 ? tests.join('') : `(${tests.join(' or ')})`);

export function* starsThatAreNoWildcards(policy: Policy): Generator<Warning> {
  for (const comparison of comparisonsOf(policy)) {
    const { operator, left } = comparison;
    const texts = textsOf(comparison);
    const starred = texts.find((text) => WILDCARD[operator]?.test(text));
    if (starred === undefined) continue;
    const test = anyOf(texts.map((text) => wildcardTest(left.text, text)));
    const needsMore = operator === '!=' || texts.length > 1;
    // "Some element is not" cannot be said with `not`, which would make it "no element is".
    const canFix = !(needsMore && isInClause(comparison)) && !(operator === '!=' && left.text.includes('[*]'));
    const meant = operator === '!=' ? `not ${test}` : test;
    yield problemAt(
      comparison,
      `In ${shown(starred)} a star is only a star: text has no wildcards.`,
      canFix ? `Write ${meant}.` : 'Use "contains text", "starts with", "ends with" or "matches".',
      canFix ? meant : undefined,
    );
  }
}

export function* listsAfterContains(policy: Policy, isList: (comparison: Comparison) => boolean): Generator<Warning> {
  for (const comparison of comparisonsOf(policy)) {
    const { operator, left, right } = comparison;
    const list = right.kind === 'let' ? right.of : right;
    if (operator !== 'contains' || list.kind !== 'literal' || !Array.isArray(list.value)) continue;
    const verb = textsOf(comparison).length > 0 && !isList(comparison) ? 'contains text' : 'contains';
    const meant = anyOf(list.value.map((value) => `${left.text} ${verb} ${JSON.stringify(value)}`));
    yield problemAt(
      comparison,
      '"contains" takes one value, so this looks for the whole list. On text that is an error, which blocks every call.',
      isInClause(comparison) ? 'Write a clause for each value.' : 'Write a test for each value, joined by "or".',
      list.value.length === 0 || isInClause(comparison) ? undefined : meant,
    );
  }
}
