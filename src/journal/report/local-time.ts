// Days and times in the zone of the machine that makes the report, which the report names.
import { DAY_MS } from '../../core/call/durations';
import { wallTime } from '../../core/call/time-zones';

export const zoneName = (): string => new Intl.DateTimeFormat('en-US').resolvedOptions().timeZone;

/** The local day, counted from 1 January 1970. */
export const dayNumber = (time: number): number => Math.floor(wallTime(time) / DAY_MS);

/** `2026-12-01` */
export const dayName = (day: number): string =>
  spell(day * DAY_MS)
    .split(' ', 1)
    .join();

/** `2026-12-01 14:30:05` */
export const localTime = (time: number): string => spell(wallTime(time));

/** `2026-12-01 14:30:05 (UTC+01:00)` */
export function localTimeWithOffset(time: number): string {
  const offset = wallTime(time) - time;
  const size = spell(Math.abs(offset)).slice(11, 16);
  return `${localTime(time)} (UTC${offset === 0 ? '' : `${offset < 0 ? '−' : '+'}${size}`})`;
}

function spell(time: number): string {
  const date = new Date(time);
  return Number.isNaN(+date) ? 'unknown' : date.toISOString().replace('T', ' ').slice(0, -'.000Z'.length);
}
