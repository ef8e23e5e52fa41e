// A term's value as the alternatives that it asks for. Whatever looks like a range and is not one is refused.
import { foldCase } from './letter-case';
import { compareNumbers, GROUPED, numberIn } from './numbers';
import { meaningsOf, splitWords, type Term, wordOf } from './terms';
import { type Bound, compareTo, type Wanted } from './wanted';

const DATE = /^\d{4}-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])([T ]\d\d(:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?)?)?$/;
const NUMBERISH = /^[-+$€£]?\d[\d.,:/-]*[km%]?$/i;
const LEADING_ZERO = /,0\d\d/;
const PLAIN = String.raw`(?:0|[1-9]\d*)(?:\.\d+)?`;
const DAY = String.raw`\d{4}-\d\d-\d\d`;
/** `100-200`, or two dates so. */
const DASHED = [`^(${PLAIN})[-–—](${PLAIN})$`, `^(${DAY})[-–—/](${DAY})$`].map((form) => new RegExp(form));
/** Two amounts with a dash between, such as `1,000-2,000` or `$1k-$2k`. */
const DRESSED_UP = /^[$€£]?\d+(,\d{3})*(\.\d+)?k?[-–—][$€£]?\d+(,\d{3})*(\.\d+)?k?$/i;
/** `≥100`, `100+`, `100…200`, `100to200` */
const OTHER_SPELLINGS = /^(([<>]=?|[[{(≤≥])-?\d[\d.-]*|\d[\d.]*(\+|(…|~|to)[\d.]+))$/i;

/** The alternatives that a term gives, or why they cannot be read. */
export function readWanted({ name = '', operator, value }: Term): Wanted[] | string {
  if (/^[<>]/.test(operator)) {
    const { text } = wordOf(value);
    const bound = readBound(text, operator.endsWith('='));
    if (bound) return [operator.startsWith('>') ? { test: 'range', low: bound } : { test: 'range', high: bound }];
    return `“${text}” is not a number or a date. Write it as ${name}:${operator}100 or ${name}:${operator}2026-12-01.`;
  }
  if (GROUPED.test(value)) {
    const either = `"${value.replaceAll(',', '","')}"`;
    return `${value} could be one number or several. Write ${value.replaceAll(',', '')} for one, or ${either} for any of them.`;
  }

  if (DRESSED_UP.test(value) && /[$€£k]|,\d{3}/i.test(value)) return notARange(value, name);

  const words = splitWords(value);
  const whole = words.length > 1 ? readRange(value, name) : undefined;
  if (typeof whole === 'object' && !couldBeList(value)) return [whole];
  if (typeof whole === 'object' || (/\d\.\.|\.\.\d/.test(value) && LEADING_ZERO.test(value))) {
    return `The commas in ${value} could be inside numbers or between them. Leave out any that are inside, and write a single number in a list of ranges as 100..100.`;
  }

  const any: Wanted[] = [];
  for (const written of words) {
    const word = wordOf(written);
    const range = word.quoted ? undefined : readRange(written, name);
    if (typeof range === 'string') return range;
    if (range) any.push(range);
    else if (word.quoted || operator.startsWith('=')) {
      for (const text of meaningsOf(word, operator)) any.push({ test: 'exactly', text });
    } else any.push({ test: 'like', parts: foldCase(written).split('*') }, ...rangesLike(written));
  }
  return any;
}

const notARange = (text: string, name: string) =>
  `“${text}” is not a range. Write ${name}:100..500, ${name}:>=100 or ${name}:2026-12-01..2026-12-31. To match this text, put it in quotes.`;

/** The range that a word means if it is not just text: `100-200` may be an id, and a date is its whole day or month. */
export function rangesLike(word: string): Wanted[] {
  const ends = DATE.test(word)
    ? [word, word]
    : (DASHED.map((form) => form.exec(word))
        .find(Boolean)
        ?.slice(1) ?? []);
  const [low, high] = ends.map((end) => readBound(end));
  return low && high ? [between(low, high)] : [];
}

/** `100..500`, `100..` or `..2026-12-01`, either way round. Undefined if it is plain text, as `../src` is. */
function readRange(text: string, name: string): Wanted | string | undefined {
  const refusal = notARange(text, name);
  if (OTHER_SPELLINGS.test(text)) return refusal;
  const ends = text.split('..').map((end) => (end === '*' ? '' : end));
  if (ends.length === 1 || !ends.some((end) => NUMBERISH.test(end) || readBound(end))) return undefined;
  const [low, high] = ends.map((end) => readBound(end));
  const unread = ends.some((end) => end !== '' && !readBound(end));
  if (ends.length > 2 || text.includes('...') || unread || (low && high && low.kind !== high.kind)) return refusal;
  return between(low, high);
}

function between(low?: Bound, high?: Bound): Wanted {
  const reversed = low && high && compareTo(low.text, high) > 0;
  return reversed ? { test: 'range', low: high, high: low } : { test: 'range', low, high };
}

function readBound(text: string, included = true): Bound | undefined {
  if (DATE.test(text)) return { kind: 'date', text, included };
  const number = numberIn(text);
  return number === undefined ? undefined : { kind: 'number', text: number, included };
}

/** `100..200,400` could be a rising range and a number. `500..1,000` and `1,500..2,500` could not. */
function couldBeList(value: string): boolean {
  const [, low = '', high = ''] = /([\d.]+)\.\.([\d.]+)/.exec(value) ?? [];
  const [from, to] = [numberIn(low), numberIn(high)];
  return !LEADING_ZERO.test(value) && from !== undefined && to !== undefined && compareNumbers(from, to) <= 0;
}
