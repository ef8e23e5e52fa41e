// What may be typed next in a condition or a term.
import type { Completion } from '@codemirror/autocomplete';
import { EFFECT_MEANINGS } from '../../../core/call/effects';
import { ACT_VERBS } from '../../../core/policy/policy';
import { FUNCTION_FORMS } from '../../../core/syntax/read-function';
import { OWN_NAMES } from '../../../core/syntax/read-path';
import { letsIn, operationsIn, pathsIn, predicatesIn, type Vocabulary, words } from './vocabulary';

export const DURATIONS = ['30s', '5m', '1h', '1d', '7d'];

const TESTS = ['in', 'contains', 'contains text', 'starts with', 'ends with', 'matches', 'inside', 'like'];
const AFTER_A_VALUE = [...TESTS, 'is missing', 'is present', 'comes from', 'and', 'or'];
const BEFORE_A_TEST = /^(?:|where|and|or|not|[(:])$/;
const BEFORE_A_VALUE = /^(?:contains|text|with|in|inside|like|[[,+*-]|[<>=!]+)$/;
/** What must or may follow a word. */
const AFTER_WORD = new Map([
  ['is', ['missing', 'present']],
  ['comes', ['from']],
  ['starts', ['with']],
  ['ends', ['with']],
  ['runs', ['only']],
  ['writes', ['outside']],
  ['touches', []],
  ['only', []],
  ['outside', []],
  ['it', ['surely', ...ACT_VERBS]],
  ['surely', [...ACT_VERBS]],
]);
const FORMS = new Map([
  ['count', 'count(CALLS in 1d)'],
  ['sum', 'sum(amount of CALLS in 1d)'],
  ['answer', 'answer(CALLS in this run)'],
  ['length', 'length(x)'],
  ...FUNCTION_FORMS,
]);

const called = (label: string, form: string): Completion => ({
  label,
  apply: form.endsWith('()') ? form : `${label}(`,
  detail: form.slice(label.length),
  type: 'keyword',
});

/** For each bracket that is still open, outermost first, the word before it and the tokens after it. */
function openBrackets(tokens: string[]): { opener: string; inside: string[] }[] {
  const open: number[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token === '(') open.push(at);
    else if (token === ')') open.pop();
  }
  return open.map((at) => ({ opener: tokens[at - 1]?.toLowerCase() ?? '', inside: tokens.slice(at + 1) }));
}

const has = (tokens: string[], word: string) => tokens.some((token) => token.toLowerCase() === word);

/** `inside` is what follows `count(`, `sum(` or `answer(`, and has no `where`. */
function inCalls(isSum: boolean, inside: string[], own: Completion[], vocabulary: Vocabulary): Completion[] {
  const last = inside.at(-1)?.toLowerCase();
  if (isSum && !has(inside, 'of')) {
    if (last === 'in') return own;
    return last ? words(['of']) : pathsIn(vocabulary, []);
  }
  const isMatching = has(inside, 'with');
  if (last === undefined || last === 'of' || (last === ',' && !isMatching)) return operationsIn(vocabulary);
  if (last === 'with') return words(['same', 'their']);
  if (last === 'same' || last === 'their' || last === ',') return pathsIn(vocabulary, inside);
  if (last === '=') return own;
  if (last === 'in') return words(['this run', ...DURATIONS]);
  if (last === 'this') return words(['run']);
  return has(inside, 'in') ? [] : words([...(isMatching ? [] : ['with same', 'with their']), 'where', 'in']);
}

/** `tokens` are the condition's so far, and `operations` those of its rule. `endings` may follow a whole condition. */
export function inCondition(
  tokens: string[],
  operations: string[],
  endings: Completion[],
  vocabulary: Vocabulary,
): Completion[] {
  const last = tokens.at(-1)?.toLowerCase() ?? '';
  const brackets = openBrackets(tokens);
  const lists = brackets.filter(({ inside }) => inside[1]?.toLowerCase() === 'in' && inside.includes(':'));
  const named = [
    ...letsIn(vocabulary),
    ...lists.map(({ inside: [label = ''] }) => ({ label, detail: 'element', boost: 2 })),
  ];
  const own = [...pathsIn(vocabulary, operations), ...named];

  const innermost = brackets.at(-1);
  if (innermost && /^(?:any|every)$/.test(innermost.opener) && !lists.includes(innermost))
    return last === 'in' ? own : words(innermost.inside.length === 1 ? ['in'] : []);
  const calls = brackets.findLast((each) => /^(?:count|sum|answers?)$/.test(each.opener) && !lists.includes(each));
  if (calls && !has(calls.inside, 'where')) return inCalls(calls.opener === 'sum', calls.inside, own, vocabulary);
  if (calls && calls === innermost && (last === 'in' || last === 'this'))
    return words(last === 'in' ? ['this run', ...DURATIONS] : ['run']);

  if (tokens.findLast((token) => !/^["[,]/.test(token))?.toLowerCase() === 'does' && !last.startsWith('"'))
    return Object.entries(EFFECT_MEANINGS).map(([name, detail]) => ({ label: `"${name}"`, detail }));
  if (last === 'from' && tokens.at(-2)?.toLowerCase() === 'comes')
    return [...words(['user']), called('answers', 'answers(CALLS in this run)')];
  const after = AFTER_WORD.get(last);
  if (after) return words(after);
  const isTest = BEFORE_A_TEST.test(last);
  if (!isTest && !BEFORE_A_VALUE.test(last)) return [...words(AFTER_A_VALUE), ...(innermost ? [] : endings)];
  const values = calls
    ? [
        ...pathsIn(vocabulary, calls.inside, 'it.'),
        ...words(['answer', 'outcome', ...OWN_NAMES].map((name) => `it.${name}`)),
        ...named,
      ]
    : [...own, ...OWN_NAMES.map((label) => ({ label, detail: 'of the call' }))];
  const tests = [
    ...words(['not', ...['surely', ...ACT_VERBS].map((verb) => (calls ? `it ${verb}` : verb))]),
    ...['any', 'every'].map((name) => called(name, `${name}(x in LIST: TEST)`)),
    ...(calls ? [] : predicatesIn(vocabulary)),
  ];
  return [
    ...values,
    ...Array.from(FORMS, ([name, form]) => called(name, form)),
    ...(isTest ? tests : words(last.endsWith('=') ? ['true', 'false'] : last === 'contains' ? ['text'] : [])),
  ];
}
