import { codesOf, type Summary } from './summary';
import { type Column, valuesIn } from './summary-columns';
import { labelOf } from './fields';
import type { Rows } from './match-summary';

/** How many calls have each value. An approved call's two decisions are one value, such as `ask block`. */
export type Tally = Map<string, number>;

export function tallyRows(summary: Summary, rows: Rows, column: Column): Tally {
  const entries = summary.entries[column];
  const codes = codesOf(summary, column);
  const counts = new Uint32Array(entries.length + 1);
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at] ?? 0] ?? 0;
    counts[code] = (counts[code] ?? 0) + 1;
  }
  const tally: Tally = new Map();
  entries.forEach((entry, index) => {
    const count = counts[index + 1] ?? 0;
    if (count === 0) return;
    const values = valuesIn(column, entry).map((value) => labelOf(column, value));
    const labels = new Set(column === 'decision' ? [values.join(' ')] : values);
    for (const label of labels) countIn(tally, label, count);
  });
  return tally;
}

export function countIn(tally: Tally, value: string, count = 1): void {
  tally.set(value, (tally.get(value) ?? 0) + count);
}

export function sumOfTallies(tallies: Tally[]): Tally {
  const sum: Tally = new Map();
  for (const tally of tallies) for (const [value, count] of tally) countIn(sum, value, count);
  return sum;
}

/** The `most` commonest values. Ties keep the tally's order. */
export function commonest(tally: Tally, most: number, wanted?: (value: string) => boolean): [string, number][] {
  const entries = [...tally].filter(([value]) => wanted?.(value) ?? true);
  return entries.sort(([, a], [, b]) => b - a).slice(0, most);
}
