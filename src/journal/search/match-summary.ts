import { codesOf, type Summary } from './summary';
import { type Column, valuesIn } from './summary-columns';
import { countedEffect, policyLabel, projectName, splitPolicy, splitRule } from './fields';
import type { SummaryTest } from './filter';
import { foldCase } from './letter-case';
import { satisfies, type Wanted } from './wanted';

/** Some rows of a summary, in rising order. */
export type Rows = Uint32Array;

let counting = new Uint32Array(0);

/** Every row. The result is shared, so it must not be changed. */
export function allRows(count: number): Rows {
  if (counting.length < count) counting = Uint32Array.from({ length: count * 2 }, (_, row) => row);
  return counting.subarray(0, count);
}

/** The rows that pass every test. */
export function matchSummary(summary: Summary, tests: SummaryTest[]): Rows {
  let rows = allRows(summary.count);
  for (const test of tests) if (rows.length > 0) rows = narrow(rows, summary, test);
  return rows;
}

export function keepRows(rows: Rows, passes: (row: number) => boolean): Rows {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    if (passes(row)) kept[count++] = row;
  }
  return count === rows.length ? rows : kept.slice(0, count);
}

function narrow(rows: Rows, summary: Summary, test: SummaryTest): Rows {
  const { negated } = test;
  if (test.kind === 'time') {
    const { times } = summary;
    return keepRows(rows, (row) => ((times[row] ?? NaN) >= test.start && (times[row] ?? NaN) < test.end) !== negated);
  }
  if (test.kind === 'seq') {
    return keepRows(rows, (row) => test.any.some((wanted) => satisfies(summary.seqs[row] ?? 0, wanted)) !== negated);
  }
  const { column, any } = test;
  const passes = [undefined, ...summary.entries[column]].map((entry) => {
    const values = valuesIn(column, entry);
    const isMet = (wanted: Wanted) =>
      wanted.test === 'counted'
        ? countedEffect(values) === wanted.text
        : values.some((value) => answers(column, value, wanted));
    return any.some(isMet) !== negated;
  });
  if (!passes.includes(true)) return rows.subarray(0, 0);
  const codes = codesOf(summary, column);
  return keepRows(rows, (row) => passes[codes[row] ?? 0] === true);
}

function answers(column: Column, value: string, wanted: Wanted): boolean {
  const whole = wanted.test === 'like' && wanted.parts.length === 1 ? wanted.parts[0] : undefined;
  if (column === 'rule') {
    const { line, text } = splitRule(value);
    return whole === undefined ? satisfies(text, wanted) : whole === line;
  }
  if (column === 'project') return satisfies([projectName(value), value], wanted);
  if (column === 'policy') {
    const policy = splitPolicy(value);
    if (whole !== undefined && whole.length >= 6 && policy.hash.startsWith(whole)) return true;
    return satisfies([policy.name, policyLabel(policy), value], wanted);
  }
  return whole === undefined ? satisfies(value, wanted) : foldCase(value) === whole;
}
