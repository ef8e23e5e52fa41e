import { ContextTracker, ExternalTokenizer, type InputStream } from '@lezer/lr';
import {
  isActVerb,
  isBracket,
  isList,
  isLongList,
  isOverCalls,
  isOverList,
  isQuoted,
  isValue,
  isWindow,
} from './lookahead';
import * as terms from './policy.grammar.terms';

/** Whether a word is its keyword here, given the text after it. */
type LookaheadTest = (rest: string) => boolean;

const PLAIN_WORDS = [
  ...['policy', 'notify', 'mask', 'unmask', 'fact', 'expect', 'when', 'within', 'on', 'timed', 'out', 'because'],
  ...['by', 'or', 'and', 'not', 'is', 'length', 'count', 'sum', 'of', 'same', 'run', 'where', 'after', 'at'],
  ...['labelled', 'via', 'answered', 'ago', 'another', 'remember', 'comes', 'user', 'answers'],
] as (keyof typeof terms)[];

/** A word with several meanings takes the first that fits. */
const WORDS: [term: number, words: string, fits?: LookaheadTest][] = [
  [terms.Effect, 'allow ask block'],
  [terms.Constant, 'true false null'],
  [terms.event, 'allowed asked waiting blocked approved refused failed'],
  [terms.ending, 'failed unanswered'],
  [terms.verb, 'contains matches inside like'],
  [terms.edge, 'starts ends'],
  [terms.presence, 'missing present'],
  [terms._default, 'default'],
  [terms._if, 'if'],
  [terms.during, 'in', isWindow],
  [terms._in, 'in'],
  [terms.during, 'in'],
  [terms._this, 'this'],
  [terms._with, 'with'],
  [terms._let, 'let', (rest) => !isBracket(rest)],
  [terms._for, 'for', (rest) => !isBracket(rest)],
  [terms.keep, 'keep', (rest) => !isBracket(rest)],
  [terms.requests, 'requests'],
  [terms.request, 'request', isQuoted],
  [terms.origin, 'from'],
  [terms.quantifier, 'any every', isOverList],
  [terms.total, 'count sum', isOverList],
  [terms.answer, 'answer', isOverCalls],
  [terms.text, 'text', isValue],
  [terms.their, 'their', isValue],
  [terms.it, 'it', isActVerb],
  [terms.surely, 'surely', isActVerb],
  [terms.ownAct, 'does runs touches writes'],
  [terms.act, 'does runs touches writes', (rest) => isValue(rest) || isLongList(rest)],
  [terms.scope, 'only outside', (rest) => isValue(rest) || isList(rest)],
  ...PLAIN_WORDS.map((word): [number, string] => [terms[word], word]),
];

const MEANINGS = new Map<string, { term: number; fits?: LookaheadTest }[]>();
for (const [term, words, fits] of WORDS)
  for (const word of words.split(' ')) MEANINGS.set(word, [...(MEANINGS.get(word) ?? []), { term, fits }]);

export const KEYWORDS = [...MEANINGS.keys()];
export const STATEMENT_WORDS = [
  'allow',
  'ask',
  'block',
  'policy',
  'default',
  'notify',
  'mask',
  'unmask',
  'keep',
  'fact',
  'expect',
  'let',
  'for',
];
export const FUNCTIONS = ['count', 'sum', 'length'];

const LONGEST_KEYWORD = 10;
const FURTHEST_LOOK = 5000;
const NAME_CHARACTER = /[\p{L}\p{N}_$.-]/u;
const BYTE_ORDER_MARK = 0xfeff;
const HASH = 35;

const isLetter = (code: number) => (code | 32) >= 97 && (code | 32) <= 122;
const isBreak = (code: number) => code === 10 || code === 13;
const isSpace = (code: number) => code === 32 || code === 9 || code === 0xa0 || code === BYTE_ORDER_MARK;
const characterAt = (input: InputStream, offset: number) => String.fromCharCode(Math.max(0, input.peek(offset)));

/** Where a name could stand as well as a keyword, what follows the word tells them apart. */
function isName(word: string, input: InputStream): boolean {
  const next = characterAt(input, word.length);
  if (NAME_CHARACTER.test(next)) return true;
  if (STATEMENT_WORDS.includes(word)) return next === '(';
  if (word !== 'not' && !FUNCTIONS.includes(word)) return false;
  let offset = word.length;
  while (isSpace(input.peek(offset))) offset++;
  return word === 'not' ? '=<>!+*'.includes(characterAt(input, offset)) : characterAt(input, offset) !== '(';
}

/** The text after a word, without comments: as far as its brackets reach, or else the next few words. */
function textAfter(word: string, input: InputStream): string {
  let [rest, depth, seen] = ['', 0, 0];
  let inside: 'text' | 'escape' | 'comment' | undefined;
  for (let at = word.length; at < FURTHEST_LOOK && input.peek(at) >= 0 && (depth > 0 || seen < 20); at++) {
    const character = characterAt(input, at);
    if (inside === 'escape') inside = 'text';
    else if (inside === 'comment') inside = isBreak(input.peek(at)) ? undefined : inside;
    else if (character === '"') inside = inside ? undefined : 'text';
    else if (inside) inside = character === '\\' ? 'escape' : inside;
    else if (character === '#') inside = 'comment';
    else if ('(['.includes(character)) depth++;
    else if (')]'.includes(character)) depth--;
    if (inside === 'comment') continue;
    rest += character;
    if (character.trim() !== '') seen++;
  }
  return rest;
}

export const keywords = new ExternalTokenizer(
  (input, stack) => {
    let word = '';
    while (word.length <= LONGEST_KEYWORD && isLetter(input.peek(word.length))) {
      word += String.fromCharCode(input.peek(word.length) | 32);
    }
    const meanings = MEANINGS.get(word);
    if (!meanings || isName(word, input)) return;
    const meant = meanings.find(({ term, fits }) => stack.canShift(term) && (fits?.(textAfter(word, input)) ?? true));
    if (meant) input.acceptToken(meant.term, word.length);
  },
  { contextual: true },
);

const BETWEEN_STATEMENTS = -1;

/** How far the first line of the current statement is indented. */
export const margin = new ContextTracker<number>({
  start: BETWEEN_STATEMENTS,
  shift(context, term, _, input) {
    if (term === terms.end) return BETWEEN_STATEMENTS;
    if (context !== BETWEEN_STATEMENTS || isSpace(input.next) || isBreak(input.next) || input.next === HASH)
      return context;
    let indent = 0;
    for (let back = -1; isSpace(input.peek(back)); back--) if (input.peek(back) !== BYTE_ORDER_MARK) indent++;
    return indent;
  },
  hash: (context) => context,
});

/** Such a line was already looked past, from the end of the line before it. */
function endsCommentLine(input: InputStream): boolean {
  let first = 0;
  for (let back = -1, code = input.peek(back); code >= 0 && !isBreak(code); code = input.peek(--back)) {
    if (!isSpace(code)) first = code;
  }
  return first === HASH;
}

/** A line break ends a statement unless the next line that says anything is indented further than its first. */
export const statementEnds = new ExternalTokenizer(
  (input, stack) => {
    const statementIndent = stack.context as number;
    if (!isBreak(input.next) || statementIndent === BETWEEN_STATEMENTS || endsCommentLine(input)) return;
    const end = input.pos + 1;
    let indent = 0;
    for (let inComment = false; input.advance() >= 0;) {
      if (isBreak(input.next)) [indent, inComment] = [0, false];
      else if (inComment || input.next === HASH) inComment = true;
      else if (!isSpace(input.next)) break;
      else if (input.next !== BYTE_ORDER_MARK) indent++;
    }
    if (input.next < 0 || indent <= statementIndent) input.acceptTokenTo(terms.end, end);
  },
  { contextual: true },
);
