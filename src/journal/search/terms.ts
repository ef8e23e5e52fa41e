// The filter's text as terms: `-`? then `name:`? then values. filter.ts gives them their meaning.
import { INVISIBLE, quoted } from '../../core/call/visible';
import { fieldNamed, isActField } from './fields';
import { formsOf } from './letter-case';

export interface TextRange {
  from: number;
  to: number;
}

export interface Term extends TextRange {
  negated: boolean;
  /** The word `surely` stands before it, as it can before a policy's `runs`, `writes`, `touches` and `does`. */
  surely?: true;
  /** A field or an argument path. Absent for free text. */
  name?: string;
  /** `>`, `<=`, `=` and so on, or '' for none. */
  operator: string;
  /** What follows the operator, quotes and all. */
  value: string;
}

export interface Word {
  text: string;
  quoted: boolean;
  /** What stands between the quotes, if reading its escapes changed it: `"C:\new"` may be a path. */
  literal?: string;
}

// Phones and word processors type curly quotes.
export const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|“[^”]*”`;
const KEY = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$-]*`;
const NAME = String.raw`${KEY}(?:\.[\p{L}\p{M}\p{N}_$-]+|\[(?:\d+|\*|${QUOTED})\])*`;
const OPERATOR = '[<>!]=|==|[<>=]';
const TERM = new RegExp(
  String.raw`(?=\S)(-(?=\S))?(?:(?![A-Za-z]:\\)(${NAME})(?::(?!//)|(?=${OPERATOR}))(${OPERATOR})?)?((?:${QUOTED}|["“].*|\S)*)`,
  'gsu',
);
const WORD = new RegExp(`(?:${QUOTED}|[^,])+`, 'gsu');
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})$`, 'su');
const EACH_QUOTED = new RegExp(QUOTED, 'gsu');

/** What can follow a date or a duration after a space, and still belong to it. */
const MORE_TIME = /^(\d\d?:\d\d\S*|\d\d?[ap]m|[ap]m|utc|z|ago|[+-]\d\d:\d\d)$/i;

export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  for (const { 0: whole, 1: minus, 2: name, 3: operator = '', 4: value = '', index } of text.matchAll(TERM)) {
    const [last, to] = [terms.at(-1), index + whole.length];
    if (last && isTime(last) && /^[^"“]+$/.test(last.value) && MORE_TIME.test(whole)) {
      Object.assign(last, { to, value: `${last.value} ${whole}` });
    } else if (last && last.name === undefined && /^surely$/i.test(last.value) && isActField(fieldNamed(name ?? ''))) {
      Object.assign(last, { to, name, operator, value, surely: true, negated: last.negated || minus !== undefined });
    } else terms.push({ from: index, to, negated: minus !== undefined, name, operator, value });
  }
  return terms;
}

export function isTime({ name = '' }: Term): boolean {
  return /^(since|until)$/i.test(name);
}

/** The alternatives in a value as they are written. */
export function splitWords(value: string): string[] {
  return value.match(WORD) ?? [];
}

/** The alternatives in a value: `ask,"a, b"` has two. */
export function wordsOf(value: string): Word[] {
  return splitWords(value).map(wordOf);
}

export function wordOf(text: string): Word {
  if (!WHOLLY_QUOTED.test(text)) return { text, quoted: false };
  const literal = text.slice(1, -1);
  const read = unescaped(literal);
  return read === literal ? { text: read, quoted: true } : { text: read, quoted: true, literal };
}

/** JSON's escapes are read, and any other backslash is itself. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g, (escape) => JSON.parse(`"${escape}"`) as string);
}

/** The texts that a word can mean. After `=`, a backslash can only be an escape. */
export function meaningsOf({ text, literal }: Word, operator = ''): string[] {
  if (operator.startsWith('=')) return [text];
  return (literal === undefined ? [text] : [text, literal]).flatMap(formsOf);
}

export function hasOpenQuote(value: string): boolean {
  return /["“]/.test(value.replace(EACH_QUOTED, ''));
}

/** `text` as a value, in quotes only if it needs them. */
export function spell(text: string): string {
  const bare = /^[\p{L}\p{N}_#@.:+-][\p{L}\p{N}_#@.:+/-]*$/u.test(text) && !text.includes('..');
  return bare && text.search(INVISIBLE) === -1 ? text : quoted(text);
}
