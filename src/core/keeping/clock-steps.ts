// Where nobody saw the time pass, a leap of the clock looks just like a weekend. So a day's age leaves such steps out:
// the longest of the usual ones, which is enough for any one leap, and every one that is longer than usual.
import { DAY_MS } from '../call/durations';
import { dayOf } from '../journal/chain';

/** The clock read `from`, and next read `to`. Both are in milliseconds since 1970. */
export type Step = [from: number, to: number];

export interface ClockSteps {
  /** Oldest first. */
  steps: Step[];
  /** Steps up to this long come again and again. Leaving them all out would keep every day for ever. */
  usualDays: number;
  /** If more than this is left out of an age, a person is asked and the day does not simply wait. */
  mostDaysUnasked: number;
}

const WEEKEND_DAYS = 3;
const HOLIDAY_DAYS = 21;
const QUIET_AGENT_DAYS = 30;

const lengthOf = ([from, to]: Step) => to - from;

/** A studio reads the clock when it starts, and then hourly. */
export function stepsOfStudio(steps: Step[]): ClockSteps {
  return { steps, usualDays: WEEKEND_DAYS, mostDaysUnasked: HOLIDAY_DAYS };
}

/** The command remembers no reading. It has only the journal's days, and a step is where they skip one. */
export function stepsOfDays(journal: { day: string }[], keep: number, now: string): ClockSteps {
  const times = [...journal, { day: dayOf(now) }].map(({ day }) => Date.parse(day));
  const steps = times.map((to, at): Step => [times[at - 1] ?? to, to]).filter((step) => lengthOf(step) > DAY_MS);
  return { steps, usualDays: QUIET_AGENT_DAYS, mostDaysUnasked: Math.max(keep, QUIET_AGENT_DAYS) };
}

/** A studio's steps after one more reading. What the clock has gone back over is dropped, as is what can never count. */
export function withReading(steps: Step[], last: string, now: string): Step[] {
  const latest: Step = [Date.parse(last), Date.parse(now)];
  const all = [...steps, latest].map(([from, to]): Step => [from, Math.min(to, latest[1])]);
  const isUsual = (step: Step) => lengthOf(step) <= WEEKEND_DAYS * DAY_MS;
  const isOutdone = (step: Step, at: number) =>
    isUsual(step) && all.slice(at + 1).some((later) => isUsual(later) && lengthOf(later) >= lengthOf(step));
  return all.filter((step, at) => lengthOf(step) > 0 && !isOutdone(step, at));
}

/** What is left out of a day's age, in milliseconds, and the longest step in that. */
export function timeInDoubt(day: string, { steps, usualDays }: ClockSteps): { ms: number; longest?: Step } {
  const end = Date.parse(day) + DAY_MS;
  const since = steps.filter(([, to]) => to >= end).toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const firstUsual = since.findIndex((step) => lengthOf(step) <= usualDays * DAY_MS);
  const leftOut = firstUsual === -1 ? since : since.slice(0, firstUsual + 1);
  return { ms: leftOut.reduce((sum, step) => sum + lengthOf(step), 0), longest: since[0] };
}
