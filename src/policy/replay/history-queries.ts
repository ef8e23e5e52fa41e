// What the readers of chunks and the keeper of history say to each other.
import type { HistoryResult } from '../../core/policy/history';
import type { HistoryKey } from '../../core/policy/history/keys';

/** With `sought`, it is one question for each of those values. An undefined one keeps its place, and gets no answer. */
export type Question = (HistoryKey & { sought?: (string | number)[] }) | undefined;

/**
 * What history said to some questions, by their places. A plain total is only its number, as a million are kept. For
 * `comes from`, there is a result for each value that was sought.
 */
export type Answers = (number | HistoryResult | Map<string | number, HistoryResult> | undefined)[];

export function resultAt(answers: Answers, at: number, sought: string | number = ''): HistoryResult | undefined {
  const answer = answers[at];
  if (answer instanceof Map) return answer.get(sought) ?? { total: 0, most: Infinity, flaw: 'cut' };
  return typeof answer === 'number' ? { total: answer } : answer;
}
