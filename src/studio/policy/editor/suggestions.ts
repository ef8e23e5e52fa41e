// What may be typed next. The statement is half written, so this reads its last words and not a syntax tree.
import type { Completion } from '@codemirror/autocomplete';
import { EFFECTS } from '../../../core/call/decision';
import { CALL_PREDICATES, EVENTS } from '../../../core/policy/policy';
import { statementsOf } from '../../../core/syntax/statements';
import { STATEMENT_WORDS } from '../../../core/syntax/tokens';
import { DURATIONS, inCondition } from './condition-suggestions';
import { operationsIn, pathsIn, predicatesIn, type Vocabulary, webhooksIn, words } from './vocabulary';

const TOKEN = /"(?:[^"\\\n]|\\.)*"?|#.*|[\p{L}\p{N}_$*.-]+|[<>=!]+|\S/gu;
const RULE_PARTS = ['when', 'within', 'remember', 'notify', 'because'];
const EXPECT_PARTS = ['on', 'by', 'with', 'in', 'at', 'labelled', 'via'];
const AFTER_PARTS = ['on', 'with', 'answered', 'failed', 'unanswered', 'in another run'];

function inRule(tokens: string[], lower: string[], vocabulary: Vocabulary): Completion[] {
  const last = lower.at(-1) ?? '';
  const part = lower.findLastIndex((token) => RULE_PARTS.includes(token));
  const unused = RULE_PARTS.slice(lower[0] === 'ask' ? 1 : 3).filter((word) => !lower.includes(word));
  const endings = words(unused);
  if (part < 0) return lower.length === 1 || last === ',' ? operationsIn(vocabulary) : [...words(['when']), ...endings];
  if (lower[part] === 'when') return inCondition(tokens.slice(part + 1), tokens.slice(1, part), endings, vocabulary);
  if (last === 'within') return words(DURATIONS);
  if (lower[part] === 'remember') return [...pathsIn(vocabulary, tokens.slice(1, 2)), ...(last === ',' ? [] : endings)];
  if (last === 'notify' || last === ',') return webhooksIn(vocabulary);
  return last === 'because' ? [] : endings;
}

function inExpectation(lower: string[], vocabulary: Vocabulary): Completion[] {
  const last = lower.at(-1) ?? '';
  if (lower.length === 1) return words(EFFECTS);
  if (lower.length === 2) return operationsIn(vocabulary);
  if (last === 'after') return [...operationsIn(vocabulary), ...words(['request'])];
  const count = (signs: string) => lower.filter((token) => signs.includes(token)).length;
  if (count('{[') > count('}]')) return [];
  const call = lower.slice(Math.max(0, lower.lastIndexOf('after')));
  const isEarlier = call[0] === 'after';
  if (isEarlier && call[1] === 'request' && call[2]?.startsWith('"')) return words(['after']);
  if (isEarlier && /^[\d.]+[smhd]$/.test(last)) return words(['ago']);
  if (isEarlier && (last === 'in' || last === 'another')) return words([last === 'in' ? 'another run' : 'run']);
  if (EXPECT_PARTS.includes(last) || last === 'answered') return [];
  return words([...(isEarlier ? AFTER_PARTS : EXPECT_PARTS).filter((word) => !call.includes(word)), 'after']);
}

/** `before` is the policy up to where the word being typed begins. */
export function suggestionsAfter(before: string, vocabulary: Vocabulary): Completion[] {
  const marked = `${before}…`;
  const statement = statementsOf(marked).at(-1);
  const all: string[] = marked.slice(statement?.from).match(TOKEN) ?? [];
  const inCommentOrText = all.pop() !== '…';
  if (inCommentOrText) return [];
  const tokens = all.filter((token) => !token.startsWith('#'));
  const lower = tokens.map((token) => token.toLowerCase());
  const [first, last] = [lower[0], lower.at(-1)];

  if (first === undefined) return [...words(STATEMENT_WORDS), ...predicatesIn(vocabulary)];
  if (EFFECTS.some((effect) => effect === first)) return inRule(tokens, lower, vocabulary);
  switch (first) {
    case 'policy':
    case 'for':
      return [];
    case 'default':
      if (lower.length === 1) return words(EFFECTS);
      if (last === 'within') return words(DURATIONS);
      return lower[1] === 'ask' ? words(['within', 'remember'].filter((word) => !lower.includes(word))) : [];
    case 'keep':
      return lower.length === 1 ? words(['requests']) : [];
    case 'fact':
      return lower.length === 1 ? predicatesIn(vocabulary) : [];
    case 'mask':
    case 'unmask':
      return lower.length === 1 || last === ',' ? pathsIn(vocabulary, []) : [];
    case 'expect':
      return inExpectation(lower, vocabulary);
    case 'let':
      return lower[2] === '=' ? inCondition(tokens.slice(2), [], [], vocabulary) : [];
    case 'notify':
      if (lower.includes('on')) return last === 'on' ? words(EVENTS) : operationsIn(vocabulary);
      return lower.length === 1 || last === ',' ? webhooksIn(vocabulary) : words(['on']);
    default:
      if (!lower.includes('if')) return last === ')' ? words(['if']) : [];
      if (lower.lastIndexOf('(') > lower.lastIndexOf(')')) return [];
      return ['if', ',', 'not'].includes(last ?? '')
        ? [...predicatesIn(vocabulary, CALL_PREDICATES.keys()), ...words(['not'])]
        : words(['because']);
  }
}
