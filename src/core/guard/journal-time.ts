import type { JournalState } from '../journal/state';

const YEAR_MS = 366 * 24 * 60 * 60 * 1000;

/** A record that is sealed under a clock that is years ahead keeps that date, and holds up retention until then. */
export class ClockLeap extends Error {
  constructor(
    readonly last: string,
    readonly now: string,
  ) {
    super(
      `The clock says ${now.slice(0, 10)}, more than a year after the last record (${last.slice(0, 10)}). Check it.`,
    );
  }
}

export function clockLeap({ clock }: JournalState, now: number): ClockLeap | undefined {
  const leapt = clock !== undefined && now - Date.parse(clock) > YEAR_MS;
  return leapt ? new ClockLeap(clock, new Date(now).toISOString()) : undefined;
}

/** The time for the next decision or record. Throws a `ClockLeap` until the user has accepted one. */
export function journalTime(state: JournalState, now: number): string {
  const leap = clockLeap(state, now);
  if (leap) throw leap;
  const time = new Date(now).toISOString();
  return state.clock !== undefined && state.clock > time ? state.clock : time;
}

/** Clocks are set back by an hour or so in the ordinary way, and that passes by itself. */
const HARMLESS_MS = 2 * 60 * 60 * 1000;

/** The journal's time, if the clock is well behind it. It stands still until then, and so does every window. */
export function journalTimeAhead({ clock }: JournalState, now: number): string | undefined {
  return clock !== undefined && Date.parse(clock) - now > HARMLESS_MS ? clock : undefined;
}
