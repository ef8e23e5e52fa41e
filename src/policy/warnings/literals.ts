// Values that the language reads in one way, and that people write meaning another.
import { DAY_MS } from '../../core/call/durations';
import { fitsDouble } from '../../core/call/doubles';
import { writtenOut } from '../../core/policy/evaluate/compare';
import type { Comparison, Operator, Policy, Written } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import type { Node } from '../../core/syntax/statements';
import { isKnownList } from './argument-tests';
import { statementsMatching, textsOf } from './conditions';
import { KnownOperations } from './setup';

export function monthsThatAreMinutes(duration: Written): Problem | undefined {
  const amount = /^([\d.]+)M$/.exec(duration.text)?.[1];
  if (amount === undefined) return undefined;
  const days = `${Math.round(Number(amount) * 30) || 1}d`;
  const message = `${shown(duration.text)} is ${amount} minute${amount === '1' ? '' : 's'}.`;
  return problemAt(duration, message, `For months write ${days}, and for minutes ${amount}m.`, days);
}

export function dateThatIsASubtraction(sum: Written): Problem | undefined {
  const [, year, month = '', day = ''] = /^(\d{4})-(\d\d?)-(\d\d?)$/.exec(sum.text) ?? [];
  if (year === undefined) return undefined;
  const date = `"${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}"`;
  const message = `${sum.text} is a subtraction, and comes to ${Number(year) - Number(month) - Number(day)}.`;
  return problemAt(sum, message, `A date goes in double quotes: ${date}.`, date);
}

/** A date alone is its day's first moment, as a text and as a time. So `<=` and `>` split that day from its times. */
export function dateWithoutItsDay(comparison: Comparison): Problem | undefined {
  const { operator, left, right } = comparison;
  const dated =
    operator === '<=' || operator === '>' ? right : operator === '>=' || operator === '<' ? left : undefined;
  const named = dated && writtenOut(dated);
  const date = named?.kind === 'function' && named.name === 'time' ? named.terms[0] : named;
  const day = date?.kind === 'literal' && typeof date.value === 'string' ? date.value : '';
  const start = /^\d{4}-\d\d-\d\d$/.test(day) ? Date.parse(day) : NaN;
  if (!named || Number.isNaN(start)) return undefined;
  const next = named.text.replace(day, new Date(start + DAY_MS).toISOString().slice(0, 10));
  const isUpTo = operator.endsWith('=');
  const sign = isUpTo ? operator.charAt(0) : `${operator}=`;
  const meant = dated === right ? `${left.text} ${sign} ${next}` : `${next} ${sign} ${right.text}`;
  return problemAt(
    comparison,
    `A time on ${day} comes after that date alone, so ${isUpTo ? 'the last day is left out' : 'that day is let in'}.`,
    `To ${isUpTo ? 'include all of' : 'begin after'} that day, write ${meant}.`,
    meant,
  );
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

export function starThatIsNoWildcard(comparison: Comparison): Problem | undefined {
  const { operator, left } = comparison;
  const texts = textsOf(comparison);
  const starred = texts.find((text) => WILDCARD[operator]?.test(text));
  if (starred === undefined) return undefined;
  const test = anyOf(texts.map((text) => wildcardTest(left.text, text)));
  const needsMore = operator === '!=' || texts.length > 1;
  // "Some element is not" cannot be said with `not`, which would make it "no element is".
  const canFix = !(needsMore && isInClause(comparison)) && !(operator === '!=' && left.text.includes('[*]'));
  const meant = operator === '!=' ? `not ${test}` : test;
  return problemAt(
    comparison,
    `In ${shown(starred)} a star is only a star: text has no wildcards.`,
    canFix ? `Write ${meant}.` : 'Use "contains text", "starts with", "ends with" or "matches".',
    canFix ? meant : undefined,
  );
}

export function listAfterContains(comparison: Comparison, known: KnownOperations): Problem | undefined {
  const { operator, left, right } = comparison;
  const list = right.kind === 'let' ? right.of : right;
  if (operator !== 'contains' || list.kind !== 'literal' || !Array.isArray(list.value)) return undefined;
  const verb =
    textsOf(comparison).length > 0 && !isKnownList(left, [...known.byName.values()]) ? 'contains text' : 'contains';
  const meant = anyOf(list.value.map((value) => `${left.text} ${verb} ${JSON.stringify(value)}`));
  return problemAt(
    comparison,
    '"contains" takes one value, so this looks for the whole list. On text that is an error, which blocks every call.',
    isInClause(comparison) ? 'Write a clause for each value.' : 'Write a test for each value, joined by "or".',
    list.value.length === 0 || isInClause(comparison) ? undefined : meant,
  );
}

/** A number needs many digits or a large exponent to be rounded, so most statements are not parsed again. */
const MAY_BE_ROUNDED = /[\d.]{16}|e-\d{3}/i;

/** An `expect` line keeps such a number as text, as a call does. */
const numbersIn = (node: Node): Node[] =>
  node.name === 'Number' ? [node] : node.name === 'ExpectLine' ? [] : node.parts.flatMap(numbersIn);

/** Numbers with more digits than a double holds, which a policy reads as the nearest double. */
export function* roundedNumbers(policy: Policy): Generator<Problem> {
  for (const number of statementsMatching(policy, MAY_BE_ROUNDED).flatMap(numbersIn)) {
    if (fitsDouble(number.text)) continue;
    const read = String(Number(number.text));
    yield problemAt(
      number,
      `${shown(number.text)} has more digits than a number holds, so it is read as ${read}.`,
      `Write ${read}. A call carries so long a number as text: to match that, put it in double quotes.`,
      read,
    );
  }
}

/** A comment, a quoted text or a word. */
const TOKEN = /#[^\n\r]*|"(?:[^"\\]|\\.)*"|[\p{L}\p{M}\p{N}_]+/gu;

/** An escape is left alone, so that its last letter takes no accent. */
const composed = (token: string) => token.replace(/\\(?:u....|.)|[^\\]+/g, (piece) => piece.normalize());

/** Unicode has two ways to write an accent. Values are equal in either, but a name or a pattern is taken as it is written. */
export function* decomposedText({ text }: Policy): Generator<Problem> {
  if (text === text.normalize()) return;
  for (const { 0: token, index: from } of text.matchAll(TOKEN)) {
    const meant = composed(token);
    if (token.startsWith('#') || meant === token) continue;
    if (token.startsWith('"') && !/\bmatches\s*$/i.test(text.slice(Math.max(0, from - 40), from))) continue;
    const span = { from, to: from + token.length };
    const quoted = (each: string) => shown(each.replace(/^"|"$/g, ''));
    yield problemAt(
      span,
      `${quoted(token)} is in decomposed Unicode (NFD), so it does not match the same text as it is usually typed.`,
      `Write the composed form, which looks the same: ${quoted(meant)}.`,
      { ...span, name: 'Use the composed form', insert: meant },
    );
  }
}
