import { ensure } from '../../core/policy/once';
import { countedEffect } from './fields';
import type { Rows } from './match-summary';
import { columnReader, type Summary } from './summary';
import type { TimeRange } from './time-terms';
import { timeAt, wallTime, type Zone } from '../../core/call/time-zones';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../core/call/durations';

/** What a bar is stacked from. The policy only `would` have stopped an imported call. */
export const LAYERS = ['allow', 'ask', 'would ask', 'block', 'would block'];

/** Bars of about `step` milliseconds, which start on the zone's hours and days however long those are. */
export interface Scale {
  step: number;
  zone: Zone;
}

/** By the time at which a bar starts, how many calls are in each of `LAYERS`. */
export type Bars = Map<number, number[]>;

const STEPS = [
  ...[0.1, 0.25, 0.5, 1, 2, 5, 10, 30].map((seconds) => seconds * SECOND_MS),
  ...[1, 2, 5, 10, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * MINUTE_MS),
  ...[1, 2, 7, 14, 30].map((days) => days * DAY_MS),
];

/** The finest round step that covers the times in about `most` bars. */
export function scaleFor(earliest: number, latest: number, most: number, zone: Zone): Scale {
  const least = (latest - earliest) / most;
  return { step: STEPS.find((step) => step >= least) ?? Math.ceil(least / (90 * DAY_MS)) * 90 * DAY_MS, zone };
}

/** The bar that holds this time. */
export function barAt(time: number, { step, zone }: Scale): TimeRange {
  if (step <= HOUR_MS) {
    // Counted from midnight, so that an hour which the clocks repeat has bars of its own.
    const day = barAt(time, { step: DAY_MS, zone });
    const start = time - ((time - day.start) % step);
    return { start, end: Math.min(start + step, day.end) };
  }
  const edge = (index: number) => timeAt(index * step, zone);
  let index = Math.floor(wallTime(time, zone) / step);
  while (edge(index) > time) index--;
  while (edge(index + 1) <= time) index++;
  return { start: edge(index), end: edge(index + 1) };
}

/** Every bar from the first with calls to the last, cut to `within`, and empty ones beside them up to `fewest`. */
export function barsToDraw(bars: Bars, scale: Scale, within: TimeRange, fewest: number) {
  const drawn: TimeRange[] = [];
  let [start, end] = [Math.min(...bars.keys()), Math.min(...bars.keys())];
  const last = Math.max(...bars.keys());
  const append = () => {
    const bar = barAt(end, scale);
    drawn.push(bar);
    end = bar.end;
  };
  while (end <= last) append();
  while (drawn.length < fewest && start > within.start) {
    const bar = barAt(start - 1, scale);
    drawn.unshift(bar);
    start = bar.start;
  }
  while (drawn.length < fewest && end < within.end) append();
  return drawn.map((bar) => ({
    start: Math.max(bar.start, within.start),
    end: Math.min(bar.end, within.end),
    counts: bars.get(bar.start) ?? [],
  }));
}

/** Infinity and -Infinity if no row has a time. */
export function earliestAndLatest({ times }: Summary, rows: Rows): { earliest: number; latest: number } {
  let [earliest, latest] = [Infinity, -Infinity];
  for (const row of rows) {
    const time = times[row] ?? NaN;
    if (time < earliest) earliest = time;
    if (time > latest) latest = time;
  }
  return { earliest, latest };
}

/** Gives the way to add to the `bars`, each of which has a count for so many layers. */
export function barCounter(bars: Bars, scale: Scale, layers: number) {
  // Working out a bar is slow, and imported calls come in any order.
  const known: (TimeRange & { counts: number[] })[] = [];
  return (time: number, layer: number, count = 1): void => {
    let bar = known.findLast(({ start, end }) => time >= start && time < end);
    if (!bar) {
      known.push((bar = { ...barAt(time, scale), counts: Array<number>(layers).fill(0) }));
      bars.set(bar.start, bar.counts);
    }
    bar.counts[layer] = (bar.counts[layer] ?? 0) + count;
  };
}

export function barsOf(summary: Summary, rows: Rows, scale: Scale): Bars {
  const [decisionsOf, kindsOf] = [columnReader(summary, 'decision'), columnReader(summary, 'is')];
  const bars: Bars = new Map();
  const add = barCounter(bars, scale, LAYERS.length);
  for (const row of rows) {
    const time = summary.times[row] ?? NaN;
    const layer = LAYERS.indexOf(countedEffect(decisionsOf(row)) ?? '');
    if (!Number.isNaN(time) && layer !== -1)
      add(time, layer > 0 && kindsOf(row).includes('imported') ? layer + 1 : layer);
  }
  return bars;
}

export function sumOfBars(all: Bars[]): Bars {
  const sum: Bars = new Map();
  for (const [start, counts] of all.flatMap((bars) => [...bars])) {
    const total = ensure(sum, start, (): number[] => []);
    counts.forEach((count, layer) => (total[layer] = (total[layer] ?? 0) + count));
  }
  return sum;
}
