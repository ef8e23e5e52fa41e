// Terms that can be read, and yet are likely to be slips: a name or a value that no call has, and two values that no call has both of.
import { nearWords } from '../../policy/mistakes/spelling';
import type { SeenJournal } from '../../policy/warnings/seen-arguments';
import { pathKey } from '../../policy/warnings/setup';
import { spellPath } from './argument-path';
import { columnTerm } from './edit';
import { CHOICES, fieldNamed, FIELDS, labelOf } from './fields';
import { type Filter, parseFilter, type Problem, type SummaryTest } from './filter';
import { foldCase } from './letter-case';
import { matchSummary } from './match-summary';
import { type Place, spellPlace } from './place';
import { argumentPaths, type Summary } from './summary';
import { valuesIn } from './summary-columns';
import { hasOpenQuote, splitWords, type Term, termsOf, wordOf } from './terms';

export interface Hint extends Problem {
  /** The whole filter as it was probably meant. */
  mended?: string;
}

/** A term, or one of its values, that no call so far has answered to. */
interface Unseen {
  /** Whether a call in the summary does. Until one does, it adds what the calls have instead to `others`. */
  isIn(summary: Summary, others: Set<string>): boolean;
  hint(others: string[]): Hint;
}

const MOST_OTHERS = 5000;
const ALSO_CALLED = new Map(Object.entries({ effect: 'does', effects: 'does', tool: 'operation', status: 'outcome' }));

/** Give it a journal's summaries, and it tells what in a filter matches none of their calls. */
export class FilterHints {
  readonly #terms: Term[];
  readonly #unseen: Map<Unseen, Set<string>>;

  constructor(private readonly text: string) {
    // No hint is about a time, so any moment will do.
    const { problems } = parseFilter(text, 0);
    const isBad = ({ from }: Term) => problems.some((problem) => problem.from <= from && from < problem.to);
    this.#terms = termsOf(text).filter((term) => term.name !== undefined && !isBad(term));
    this.#unseen = new Map(this.#terms.flatMap((term) => unseenIn(text, term)).map((each) => [each, new Set()]));
  }

  get needsSummaries(): boolean {
    return this.#unseen.size > 0;
  }

  /** Answers and labels are in no summary, so `result` needs a survey of the lines to judge them. */
  get needsLines(): boolean {
    return this.#terms.some(placeInLines);
  }

  add(summary: Summary): void {
    for (const [each, others] of this.#unseen) if (each.isIn(summary, others)) this.#unseen.delete(each);
  }

  /** In the text's order, one a term at most. `found` is how many calls the whole filter matched. */
  result(found: number, seen?: SeenJournal): Hint[] {
    const { text } = this;
    const hints = Array.from(this.#unseen, ([each, others]) => each.hint([...others]));
    // The survey is a sample, and a term that calls have passed names something that is there.
    const unproven = this.#terms.filter(({ negated, operator }) => found === 0 || negated || operator === '!=');
    if (seen) hints.push(...unproven.flatMap((term) => unseenInLines(text, term, seen)));
    if (hints.length === 0 && found === 0)
      hints.push(...bothValues(text, this.#terms), ...bareNames(text, this.#terms));
    return hints.filter((hint, at) => hints[at - 1]?.from !== hint.from).sort((a, b) => a.from - b.from);
  }
}

/** `instead` is what to write in the term's place, without its minus. */
function hintOn(text: string, { from, to, negated }: Term, message: string, instead?: string): Hint {
  const mended = instead && `${text.slice(0, from)}${negated ? '-' : ''}${instead}${text.slice(to)}`;
  return { from, to, message, mended };
}

const filterOf = (name = '', operator: string, value: string): Filter =>
  parseFilter(`${name}:${operator === '!=' ? '' : operator}${value}`, 0).filter;

function unseenIn(text: string, term: Term): Unseen[] {
  const { summary, line } = filterOf(term.name, term.operator, term.value);
  const [[column], [value]] = [summary, line];
  if (column?.kind === 'column' && !CHOICES[column.column]) {
    return splitWords(term.value).flatMap((word) =>
      filterOf(term.name, term.operator, word).summary.flatMap((test) =>
        test.kind === 'column' && word !== '*' ? unseenValue(text, term, word, test) : [],
      ),
    );
  }
  const [place, another] = value?.kind === 'value' ? value.places : [];
  const [name] = place?.root === 'arguments' && !another ? place.path : [];
  return typeof name === 'string' ? [unseenArgument(text, term, name)] : [];
}

function unseenValue(text: string, term: Term, word: string, test: SummaryTest & { kind: 'column' }): Unseen {
  const { column } = test;
  const typed = wordOf(word).text;
  return {
    isIn(summary, others) {
      if (matchSummary(summary, [test]).length > 0) return true;
      for (const entry of others.size < MOST_OTHERS ? summary.entries[column] : [])
        for (const value of valuesIn(column, entry)) others.add(labelOf(column, value));
      return false;
    },
    hint(others) {
      const near = others.find((other) => foldCase(other).includes(foldCase(typed))) ?? nearWords(typed, others)[0];
      const message = `No call has the ${column} “${typed}”.`;
      if (near === undefined || column === 'rule') return hintOn(text, term, message);
      const meant = columnTerm(column, near).slice(column.length + 1);
      const words = splitWords(term.value).map((each) => (each === word ? meant : each));
      const instead = `${column}:${term.operator}${words.join(',')}`;
      return hintOn(text, term, `${message} Did you mean ${column}:${meant}?`, instead);
    },
  };
}

function unseenArgument(text: string, term: Term, name: string): Unseen {
  return {
    isIn(summary, others) {
      for (const { paths, complete } of argumentPaths(summary)) {
        const names = paths.flatMap(([path]) => (path.length === 1 ? String(path[0]) : []));
        // A list that is not complete may be without it.
        if (names.includes(name) || !complete) return true;
        if (others.size < MOST_OTHERS) for (const each of names) others.add(each);
      }
      return false;
    },
    hint(others) {
      const { name: typed = '', operator, value } = term;
      const isAsked = fieldNamed(typed) === 'has';
      const known = [...(isAsked ? [] : Object.keys(FIELDS)), ...others.map((other) => spellPath([other]))];
      const near = nearWords(name, known)[0] ?? (isAsked ? undefined : ALSO_CALLED.get(name));
      const message = `${name} is neither a field nor an argument seen in this journal.`;
      if (near === undefined) return hintOn(text, term, `${message} To search for it as text, put the term in quotes.`);
      const mend = (written: string) => written.replace(name, () => near);
      const instead = isAsked ? `has:${mend(value)}` : `${mend(typed)}:${operator}${value}`;
      return hintOn(text, term, `${message} Did you mean ${near}?`, instead);
    },
  };
}

function placeInLines({ name, operator, value }: Term): Place | undefined {
  const [test] = filterOf(name, operator, value).line;
  return test?.kind === 'value'
    ? test.places.find(({ root, path }) => root !== 'arguments' && path.length > 0)
    : undefined;
}

/** A label that no call has, or a member that no answer has while one has a name like it. */
function unseenInLines(text: string, term: Term, { recorded, names }: SeenJournal): Hint[] {
  const place = placeInLines(term);
  if (!place) return [];
  const { root, path } = place;
  const operations = [...recorded.values()];
  if (operations.some(({ paths }) => paths.has(pathKey([root, ...path])))) return [];
  let known =
    root === 'label'
      ? Array.from(names?.label ?? [], (label) => [label])
      : operations.flatMap(({ answers }) => Array.from(answers?.paths.values() ?? [], (each) => each.path.slice(1)));
  for (const [depth, step] of path.entries()) {
    const here = known.flatMap((each) => (typeof each[depth] === 'string' ? each[depth] : []));
    known = known.filter((each) => (typeof step === 'number' ? typeof each[depth] === 'number' : each[depth] === step));
    if (known.length > 0) continue;
    const [near] = typeof step === 'string' ? nearWords(step, [...new Set(here)]) : [];
    const message = `${spellPlace(place)} was not seen in this journal.`;
    if (near === undefined) return root === 'label' ? [hintOn(text, term, message)] : [];
    const meant = spellPlace({ root, path: path.with(depth, near) });
    const spelt = fieldNamed(term.name ?? '') === 'has' ? `has:${meant}` : `${meant}:${term.operator}${term.value}`;
    return [hintOn(text, term, `${message} Did you mean ${meant}?`, spelt)];
  }
  return [];
}

const isPlain = ({ negated, operator, value }: Term) => !negated && operator === '' && !hasOpenQuote(value);

/** `order_id:o-12 order_id:o-13` asks for both, which only a list can have. */
function bothValues(text: string, terms: Term[]): Hint[] {
  const plain = terms.filter((term) => isPlain(term) && !fieldNamed(term.name ?? ''));
  return plain.flatMap(({ name = '', value, from, to }) => {
    const first = plain.find((other) => other.name === name);
    if (!first || first.from === from) return [];
    const quotes = (each: string) => (/^\d+$/.test(each) ? `"${each}"` : each);
    const either = `${name}:${quotes(first.value)},${quotes(value)}`;
    const mended = text.slice(0, first.from) + either + text.slice(first.to, from).trimEnd() + text.slice(to);
    return { from, to, mended, message: `A call must pass both terms on ${name}. For either value, write ${either}.` };
  });
}

/** `writes:index.ts` is the file at the top of the project. */
function bareNames(text: string, terms: Term[]): Hint[] {
  return terms.flatMap((term) => {
    const { name = '', value } = term;
    const verb = fieldNamed(name);
    if ((verb !== 'writes' && verb !== 'touches') || !isPlain(term) || /[\\/,"“]/.test(value)) return [];
    const anywhere = `${verb}:**/${value}`;
    const message = `A path starts from the project. For this name in any folder, write ${anywhere}.`;
    return hintOn(text, term, message, anywhere);
  });
}
