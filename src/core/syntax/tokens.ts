import { ContextTracker, ExternalTokenizer, type InputStream } from '@lezer/lr';
import { ensure } from '../policy/once';
import * as terms from './policy.grammar.terms';

// Where a word could be a name as well as a keyword, the text after it tells them apart.
// Each test here holds only for text that would be an error if the word were a name.

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const WINDOW = String.raw`\s*\d|\s+this\s+run\b`;
/** The words that can follow a value. */
const FOLLOWERS = String.raw`in|is|contains|matches|starts|ends|inside|like|and|or|within|notify|because|comes\s+from`;

const begins = (source: string) => {
  const pattern = new RegExp(`^(?:${source})`, 'iu');
  return (rest: string) => pattern.test(rest);
};

/** The text in the brackets that `rest` begins with, less what is quoted or in inner brackets. */
function outermost(rest: string): string {
  let [depth, kept] = [0, ''];
  for (const [token] of rest.matchAll(/"(?:[^"\\\n\r]|\\.)*"|[^"()[\]{}]+|./gs)) {
    if (')]}'.includes(token) && --depth === 0) break;
    if (depth === 1) kept += token.startsWith('"') ? '""' : token;
    if ('([{'.includes(token)) depth++;
  }
  return kept;
}

const isBracket = begins(String.raw`\s*\(`);
const isQuoted = begins(String.raw`\s*"`);
const isWindow = begins(WINDOW);
const isValue = begins(String.raw`\s*"|\s+(?!(?:${FOLLOWERS})(?![\p{L}\p{N}_$]))${NAME}`);
const isActVerb = begins(String.raw`\s+(?:surely\s+)?(?:does|runs|touches|writes)\b`);
const isList = begins(String.raw`\s*\[`);

/** `runs ["a"]` is also a path, so the reader tells that one apart by where it stands. */
const isLongList = begins(String.raw`\s*\[\s*"(?:[^"\\]|\\.)*"\s*,`);

const namesElement = begins(String.raw`\s*\(\s*${NAME}\s+in\b`);
const HAS_WINDOW = new RegExp(String.raw`\S\s+in(?:${WINDOW})`, 'i');

/** `(x in LIST: …)` */
const isOverList = (rest: string) => namesElement(rest) && outermost(rest).includes(':');

/** `(OPERATIONS … in WINDOW)` */
const isOverCalls = (rest: string) => isBracket(rest) && HAS_WINDOW.test(outermost(rest));

const TERMS: Partial<Record<string, number>> = terms;

/** The words whose term has their own name. */
const PLAIN_WORDS = [
  ...['policy', 'notify', 'mask', 'unmask', 'fact', 'expect', 'when', 'within', 'on', 'timed', 'out', 'because'],
  ...['by', 'or', 'and', 'not', 'is', 'length', 'count', 'sum', 'of', 'same', 'run', 'where', 'after', 'at'],
  ...['labelled', 'via', 'answered', 'ago', 'another', 'remember', 'comes', 'user', 'answers'],
];

/** A word with several meanings takes the first that fits the text after it. */
const WORDS: [term: string, words: string, fits?: (rest: string) => boolean][] = [
  ['Effect', 'allow ask block'],
  ['Constant', 'true false null'],
  ['event', 'allowed asked waiting blocked approved refused failed'],
  ['ending', 'failed unanswered'],
  ['verb', 'contains matches inside like'],
  ['edge', 'starts ends'],
  ['presence', 'missing present'],
  ['default', 'default'],
  ['if', 'if'],
  ['during', 'in', isWindow],
  ['in', 'in'],
  ['during', 'in'],
  ['this', 'this'],
  ['with', 'with'],
  ['let', 'let', (rest) => !isBracket(rest)],
  ['for', 'for', (rest) => !isBracket(rest)],
  ['keep', 'keep', (rest) => !isBracket(rest)],
  ['requests', 'requests'],
  ['request', 'request', isQuoted],
  ['origin', 'from'],
  ['quantifier', 'any every', isOverList],
  ['total', 'count sum', isOverList],
  ['answer', 'answer', isOverCalls],
  ['text', 'text', isValue],
  ['their', 'their', isValue],
  ['it', 'it', isActVerb],
  ['surely', 'surely', isActVerb],
  ['ownAct', 'does runs touches writes'],
  ['act', 'does runs touches writes', (rest) => isValue(rest) || isLongList(rest)],
  ['scope', 'only outside', (rest) => isValue(rest) || isList(rest)],
  ...PLAIN_WORDS.map((word): [string, string] => [word, word]),
];

const MEANINGS = new Map<string, { term: number; fits?: (rest: string) => boolean }[]>();
for (const [name, words, fits] of WORDS) {
  const term = TERMS[name] ?? TERMS[`_${name}`];
  if (term === undefined) throw new Error(`The grammar has no term ${name}.`);
  for (const word of words.split(' ')) ensure(MEANINGS, word, () => []).push({ term, fits });
}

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
