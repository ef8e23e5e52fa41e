// The figures above the runs, from summaries alone. Each comes with the filter's terms that list its calls.
import { DAY_MS } from '../../core/call/durations';
import type { Zone } from '../../core/call/time-zones';
import { ensure } from '../../core/policy/once';
import { columnTerm } from '../search/edit';
import { labelOf } from '../search/fields';
import { barCounter, type Bars, barsToDraw, scaleFor } from '../search/histogram';
import type { Rows } from '../search/match-summary';
import { columnReader, type Summary } from '../search/summary';
import type { Column } from '../search/summary-columns';
import { countIn, sumOfTallies, type Tally, tallyRows } from '../search/tally';
import type { TimeRange } from '../search/time-terms';
import { isQuestion, QUESTIONS } from './run-figures';

/** What is counted by day, in the order of a day's counts. */
const SERIES = [
  { name: 'call', terms: '' },
  { name: 'failure', terms: 'is:failure' },
  { name: 'question', terms: QUESTIONS },
] as const;

/** The calls that a person answered. A remembered approval is no answer. */
export const ANSWERED = 'verdict:approved,refused';

const MOST_BARS = 31;
const FEWEST_BARS = 7;
const BY_DEFAULT = 'The policy’s default';

/** A share of the figures that does not depend on the other chunks. */
export interface GlanceShare {
  days: Bars;
  waits: number[];
  verdicts: Tally;
  kinds: Tally;
  /** For each rule, its questions by their verdict, which is `imported` or `none` where there was none. */
  rules: Map<string, Tally>;
}

export type AskingRule = ReturnType<typeof askingRule>;

export interface Glance {
  /** The length of a bar, which is more than a day over a long time. */
  days: number;
  series: { name: string; terms: string; total: number; bars: (TimeRange & { count: number })[] }[];
  /** In milliseconds. Absent if nobody answered. */
  answers?: { count: number; median: number; nineInTen: number; longest: number };
  verdicts: Tally;
  /** By the values of the filter's `is`. */
  kinds: Tally;
  /** Those that ask most come first. */
  rules: AskingRule[];
}

export function glanceShare(summary: Summary, rows: Rows, zone: Zone): GlanceShare {
  const read = (column: Column) => columnReader(summary, column);
  const [decisionsOf, verdictOf] = [read('decision'), read('verdict')];
  const [ruleOf, byOf, kindsOf] = [read('rule'), read('by'), read('is')];
  const waited = new Map<number, number>();
  for (let at = 0; at < summary.waits.length; at += 2) waited.set(summary.waits[at] ?? 0, summary.waits[at + 1] ?? 0);

  const share: GlanceShare = {
    days: new Map(),
    waits: [],
    verdicts: tallyRows(summary, rows, 'verdict'),
    kinds: tallyRows(summary, rows, 'is'),
    rules: new Map(),
  };
  const add = barCounter(share.days, { step: DAY_MS, zone }, SERIES.length);
  for (const row of rows) {
    // A record whose time was damaged is still counted, on the first day that a clock can show.
    const time = summary.times[row] || 0;
    add(time, 0);
    if (kindsOf(row).includes('failure')) add(time, 1);
    if (!isQuestion(decisionsOf(row), verdictOf(row))) continue;
    add(time, 2);

    const [verdict = kindsOf(row).includes('imported') ? 'imported' : 'none'] = verdictOf(row);
    if (verdict === 'approved' || verdict === 'refused') share.waits.push(waited.get(row) ?? 0);
    const [rule] = byOf(row)[0] === 'default' ? [] : ruleOf(row);
    const tally = ensure(share.rules, rule === undefined ? BY_DEFAULT : labelOf('rule', rule), (): Tally => new Map());
    countIn(tally, verdict);
  }
  return share;
}

/** `within` is the filter's time. */
export function glanceOf(shares: GlanceShare[], within: TimeRange, zone: Zone): Glance {
  const days = shares.flatMap((share) => [...share.days]);
  const starts = [...new Set(days.map(([start]) => start))];
  const { step } = scaleFor(Math.min(...starts), Math.max(...starts), MOST_BARS, zone);
  const scale = { step: Math.max(step, DAY_MS), zone };
  const sum: Bars = new Map();
  const add = barCounter(sum, scale, SERIES.length);
  for (const [start, counts] of days) counts.forEach((count, series) => add(start, series, count));
  const bars = sum.size === 0 ? [] : barsToDraw(sum, scale, within, FEWEST_BARS);
  const rules = new Map<string, Tally[]>();
  for (const share of shares)
    for (const [rule, tally] of share.rules) ensure(rules, rule, (): Tally[] => []).push(tally);
  return {
    days: scale.step / DAY_MS,
    series: SERIES.map((series, at) => ({
      ...series,
      total: bars.reduce((sum, { counts }) => sum + (counts[at] ?? 0), 0),
      bars: bars.map(({ start, end, counts }) => ({ start, end, count: counts[at] ?? 0 })),
    })),
    answers: answersOf(Float64Array.from(shares.flatMap(({ waits }) => waits)).sort()),
    verdicts: sumOfTallies(shares.map(({ verdicts }) => verdicts)),
    kinds: sumOfTallies(shares.map(({ kinds }) => kinds)),
    rules: Array.from(rules, askingRule).sort((a, b) => b.questions - a.questions),
  };
}

function answersOf(sorted: Float64Array): Glance['answers'] {
  const within = (share: number) => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  if (sorted.length === 0) return undefined;
  return { count: sorted.length, median: within(0.5), nineInTen: within(0.9), longest: within(1) };
}

function askingRule([text, tallies]: [string, Tally[]]) {
  const tally = sumOfTallies(tallies);
  const count = (verdict: string) => tally.get(verdict) ?? 0;
  return {
    text,
    terms: text === BY_DEFAULT ? 'by:default' : columnTerm('rule', text),
    questions: [...tally.values()].reduce((sum, each) => sum + each, 0),
    answered: count('approved') + count('refused'),
    approved: count('approved'),
    imported: count('imported'),
  };
}
