// What the readers of chunks and the keeper of history say to each other. Flat arrays cross threads quickly.
import type { HistoryResult } from '../../core/policy/history';
import { COUNTINGS, type Entry, type Share } from '../../core/policy/history/entries';
import type { HistoryKey } from '../../core/policy/history/keys';

/** With `sought`, it is one question for each of those values. */
export interface Question extends HistoryKey {
  sought?: (string | number)[];
}

/** What only some keys have. */
type Extras = Pick<Entry & Question, 'answer' | 'values' | 'requests' | 'sought'>;

export interface PackedKeys {
  /** Three lines for each: `who`, `same` and `run`. */
  texts: string;
  /** For each: term, time, ticket and seq, two numbers for its share, two for its early share, and its order. */
  numbers: Float64Array;
  /** By place. */
  extras: Map<number, Extras>;
}

const SIZE = 9;

export const countOf = ({ numbers }: PackedKeys) => numbers.length / SIZE;

/** An undefined key keeps its place, and gets no answer. */
export function packKeys(keys: (Entry | Question | undefined)[]): PackedKeys {
  const packed: PackedKeys = { texts: '', numbers: new Float64Array(SIZE * keys.length), extras: new Map() };
  const { numbers } = packed;
  const packShare = (at: number, { counting, amount }: Share) => {
    numbers[at] = COUNTINGS.indexOf(counting) + 1;
    numbers[at + 1] = amount;
  };
  for (const [index, key] of keys.entries()) {
    packed.texts += key ? `${key.who}\n${key.same}\n${key.run}\n` : '\n\n\n';
    if (!key) continue;
    const at = SIZE * index;
    numbers[at] = key.term;
    numbers[at + 1] = key.time;
    numbers[at + 2] = key.ticket;
    numbers[at + 3] = key.seq;
    numbers[at + 8] = key.order ?? NaN;
    if ('sought' in key && key.sought) packed.extras.set(index, { sought: key.sought });
    if (!('amount' in key)) continue;
    packShare(at + 4, key);
    if (key.early) packShare(at + 6, key.early);
    const { answer, values, requests } = key;
    if (answer ?? values ?? requests) packed.extras.set(index, { answer, values, requests });
  }
  return packed;
}

/** A question comes out as an entry that adds nothing. */
export function* unpackKeys({ texts, numbers, extras }: PackedKeys): Generator<(Entry & Question) | undefined> {
  const lines = texts.split('\n');
  const number = (at: number) => numbers[at] ?? NaN;
  for (let index = 0, at = 0; at < numbers.length; index++, at += SIZE) {
    const who = lines[3 * index];
    const early = COUNTINGS[number(at + 6) - 1];
    yield who
      ? {
          who,
          same: lines[3 * index + 1] ?? '',
          run: lines[3 * index + 2] ?? '',
          term: number(at),
          time: number(at + 1),
          ticket: number(at + 2),
          seq: number(at + 3),
          counting: COUNTINGS[number(at + 4) - 1] ?? 'certain',
          amount: number(at + 5),
          early: early && { counting: early, amount: number(at + 7) },
          order: Number.isNaN(number(at + 8)) ? undefined : number(at + 8),
          ...extras.get(index),
        }
      : undefined;
  }
}

/** For `comes from`, `each` has the result for each value that was sought. */
type Answer = HistoryResult & { each?: Map<string | number, HistoryResult> };

/** What history said to some questions, by their places. */
export interface Answers {
  /** NaN where there is no answer, or it is more than a plain total. */
  totals: Float64Array;
  others: Map<number, Answer>;
}

export const noAnswers = (count: number): Answers => ({ totals: new Float64Array(count).fill(NaN), others: new Map() });

export function setAnswer({ totals, others }: Answers, at: number, result: Answer): void {
  const isPlain = result.most === undefined && !result.found && !result.each;
  totals[at] = isPlain ? result.total : NaN;
  if (isPlain) others.delete(at);
  else others.set(at, result);
}

function answerAt({ totals, others }: Answers, at: number): Answer | undefined {
  const total = totals[at] ?? NaN;
  return Number.isNaN(total) ? others.get(at) : { total };
}

export function resultAt(answers: Answers, at: number, sought?: string | number): HistoryResult | undefined {
  const answer = answerAt(answers, at);
  if (!answer || sought === undefined) return answer;
  return answer.each?.get(sought) ?? { total: 0, most: Infinity, flaw: 'cut' };
}

export function copyAnswer(from: Answers, place: number, to: Answers, at: number): void {
  const answer = answerAt(from, place);
  if (answer) setAnswer(to, at, answer);
}
