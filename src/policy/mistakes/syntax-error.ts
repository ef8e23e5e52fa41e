import type { Span } from '../../core/policy/policy';
import { listed, type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { attempt } from '../../core/syntax/statements';
import { KEYWORDS, STATEMENT_WORDS } from '../../core/syntax/tokens';
import { slipAt } from './common-mistakes';
import { nearWords } from './spelling';

/** A guess is tested by parsing the statement again with it, which is too slow for a longer one. */
const LONGEST_GUESSED = 4000;

/** What other languages say for our words. */
const SYNONYMS = new Map(
  Object.entries({
    deny: 'block',
    forbid: 'block',
    reject: 'block',
    refuse: 'block',
    permit: 'allow',
    accept: 'allow',
    confirm: 'ask',
    if: 'when',
    where: 'when',
    when: 'if',
    includes: 'contains',
    has: 'contains',
    equals: '=',
    within: 'in',
    per: 'in',
    denied: 'blocked',
    rejected: 'refused',
    timeout: 'timed out',
    error: 'failed',
    and: ',',
  }),
);

const RULE_FORM = 'A rule goes: its operations, "when", "within", "remember", "notify".';

/** For a statement that was complete before its error. */
const FORMS = new Map([
  ...['allow', 'ask', 'block'].map((effect) => [effect, RULE_FORM] as const),
  ['policy', 'Put a name with spaces in double quotes.'],
  ['expect', 'An expectation goes: its effect, its operation, "on", "by", "with".'],
]);

/** A sample of each thing that can come next, by what a message calls it. */
const NEXT: [sample: string, name: string][] = [
  ['"a" *', 'a value'],
  ['a-*', 'a name'],
  ['1d)', 'a duration such as 1d'],
  ['this', '"this run"'],
  ['= 1', 'an operator such as = or <'],
  ['refused', 'an event such as "refused"'],
  ['allow', '"allow", "ask" or "block"'],
  ['missing', '"missing" or "present"'],
  ...['when', 'if', 'and', 'of', 'on', 'by', 'with', 'same', 'in', 'run', 'out', ',', ':', ')', ']', '}', '{'].map(
    (word): [string, string] => [word, `"${word}"`],
  ),
];

/** How far the statement parses with `insert` in the span's place, in offsets of the statement as it is. */
function reach(statement: string, { from, to }: Span, insert: string): number {
  const result = attempt(statement.slice(0, from) + insert + statement.slice(to));
  return typeof result === 'number' ? result - insert.length + (to - from) : Infinity;
}

function expected(statement: string, at: number): string[] {
  const start = `${statement.slice(0, at)}\n${' '.repeat(statement.search(/\S|$/) + 1)}`;
  const fits = (sample: string) => reach(start, { from: start.length, to: start.length }, sample) >= start.length;
  const names = NEXT.filter(([sample]) => fits(sample)).map(([, name]) => name);
  const open = names.filter((name) => name === 'a value' || name === 'a name');
  if (open.length > 0) return open;
  if (fits('zz')) return ['a path such as amount'];
  if (fits('"a"')) names.unshift('text in double quotes');
  return names.includes('an operator such as = or <') ? names.filter((name) => name !== '"in"') : names;
}

/** The word at the error, or one of the two before it, may be a misspelt keyword. The best guess parses furthest. */
function misspelling(statement: string, at: number): Problem | undefined {
  const words = [...statement.matchAll(/[\p{L}_][\p{L}\d_]*/gu)].filter(({ index }) => index <= at).slice(-3);
  const guesses = words.reverse().flatMap(({ 0: word, index }) => {
    const span = { from: index, to: index + word.length };
    const synonym = SYNONYMS.get(word.toLowerCase());
    const meanings = [
      ...(synonym ? [synonym] : []),
      ...(KEYWORDS.includes(word.toLowerCase()) ? [] : nearWords(word, KEYWORDS)),
    ];
    return meanings.map((meant) => ({ word, span, meant, reached: reach(statement, span, meant) }));
  });
  const next = at + (/^\S*\s*/.exec(statement.slice(at))?.[0].length ?? 0);
  const [best] = guesses.filter(({ reached }) => reached > next).sort((a, b) => b.reached - a.reached || 0);
  return (
    best && problemAt(best.span, `${shown(best.word)} cannot stand here.`, `Did you mean "${best.meant}"?`, best.meant)
  );
}

/** `answer(get_order with same id)`, where the grammar stops at a word that is right. */
function missingWindow(statement: string, at: number): Problem | undefined {
  const insert = ' in this run';
  const call = [...statement.slice(0, at + 1).matchAll(/\b(answer|count|sum)\s*\(/gi)].at(-1);
  if (!call) return undefined;
  const { 1: name = '', index } = call;
  const end = Array.from(statement.matchAll(/\s*\)/g), (bracket) => ({ from: bracket.index, to: bracket.index })).find(
    (place) => place.from > index && reach(statement, place, insert) > Math.max(at, place.from + 1),
  );
  if (!end) return undefined;
  return problemAt(
    { from: index, to: index + name.length },
    `${shown(name)} needs to know how far back to look.`,
    'End its brackets with "in" and a window: "in this run", or a duration such as "in 1d".',
    { ...end, insert },
  );
}

function misplacedLine(statement: string, found: Span, word: string): Problem | undefined {
  const before = statement.slice(0, found.from);
  const lineStart = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
  if (before.slice(lineStart).trim() !== '') return undefined;
  const margin = /^[ \t]*/.exec(statement)?.[0] ?? '';
  if (lineStart > 0 && STATEMENT_WORDS.includes(word.toLowerCase())) {
    return problemAt(
      found,
      'This line is indented, so it continues the statement above.',
      'Remove the indentation to start a new one.',
      { from: lineStart, to: found.from, insert: margin },
    );
  }
  if (lineStart === 0 && /^(when|and|or|within|remember|because|if|with|[)\]}].*)$/i.test(word)) {
    return problemAt(
      found,
      `A statement cannot start with ${shown(word)}.`,
      'Indent this line to continue the one above.',
      `  ${word}`,
    );
  }
  return undefined;
}

const tokenAt = (statement: string, at: number) =>
  /^(?:"(?:[^"\\\n\r]|\\.)*"|[\p{L}\d_*.-]+|\S)/u.exec(statement.slice(at, at + 1000))?.[0] ?? '';

/** Why a statement stopped making sense at an offset. Spans count from the statement's start. */
export function syntaxError(statement: string, at: number): Problem {
  const word = tokenAt(statement, at);
  const found = { from: at, to: at + word.length };
  const start = statement.search(/\S|$/);
  const first = tokenAt(statement, start);
  const firstSpan = { from: start, to: start + first.length };
  const guessing = statement.length <= LONGEST_GUESSED;
  const known =
    misplacedLine(statement, firstSpan, first) ??
    misplacedLine(statement, found, word) ??
    slipAt(statement, at) ??
    (guessing ? (missingWindow(statement, at) ?? misspelling(statement, at)) : undefined);
  if (known) return known;

  const { 0: opening, 1: clause } = /^\s*(?:allow|ask|block) +(when|within)\b/i.exec(statement) ?? [];
  if (opening && clause) {
    const span = { from: opening.length - clause.length, to: opening.length };
    return problemAt(span, `An operation is missing before ${shown(clause)}.`, 'Name one, or write * for all.');
  }
  if (word === '"') return problemAt(found, 'This text has no closing quote.', 'End it with " on the same line.');
  if (!STATEMENT_WORDS.includes(first.toLowerCase())) {
    if (guessing && reach(statement, { from: start, to: start }, 'fact ') === Infinity) {
      return problemAt(
        firstSpan,
        'This atom stands alone.',
        'Put "fact" before it, or "if" and a body after it.',
        `fact ${first}`,
      );
    }
    if (!/^\s*\(/.test(statement.slice(firstSpan.to))) {
      return problemAt(
        firstSpan,
        `A statement cannot start with ${shown(first)}.`,
        `Start with ${listed([...STATEMENT_WORDS, 'the head of a clause'])}.`,
      );
    }
  }
  const choices = guessing ? expected(statement, at) : [];
  const help = choices.length > 0 ? `Expected ${listed(choices)}.` : FORMS.get(first.toLowerCase());
  if (word === '') {
    const end = statement.trimEnd().length;
    return problemAt({ from: end - 1, to: end }, 'This statement ends too soon.', help);
  }
  const gap = { from: statement.slice(0, at).trimEnd().length, to: at };
  const joint =
    guessing && gap.from < at ? [' and ', ', '].find((each) => reach(statement, gap, each) === Infinity) : undefined;
  return problemAt(
    found,
    `${shown(word)} cannot stand here.`,
    /^[/:@]/.test(word) && gap.from === at ? 'Put a name or text with this sign in double quotes.' : help,
    joint && { ...gap, insert: joint },
  );
}
