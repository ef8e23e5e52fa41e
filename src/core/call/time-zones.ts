// A wall time is what a zone's clocks show, held as the milliseconds that the same reading would be in UTC.
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from './durations';

/** An IANA name such as `Europe/Kyiv`. Undefined stands for the user's own zone. */
export type Zone = string | undefined;

const formats = new Map<string, Intl.DateTimeFormat>();

export function wallTime(time: number, zone?: Zone): number {
  return time + offsetAt(time, zone);
}

/** When the clocks showed `wall`. As with `Date`, a repeated reading is its first, and a skipped one comes that much later. */
export function timeAt(wall: number, zone: Zone): number {
  const [before, after] = [wall - offsetAt(wall - DAY_MS, zone), wall - offsetAt(wall + DAY_MS, zone)];
  return wallTime(before, zone) !== wall && wallTime(after, zone) === wall ? after : before;
}

export function isZone(name: string): boolean {
  try {
    formatOf(name);
    return true;
  } catch {
    return false;
  }
}

function offsetAt(time: number, zone: Zone): number {
  const date = new Date(time);
  if (zone === undefined || Number.isNaN(+date)) return -date.getTimezoneOffset() * MINUTE_MS;
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT(\D)(\d+):(\d+)(?::(\d+))?/.exec(formatOf(zone).format(date)) ?? [];
  return (
    (sign === '+' ? 1 : -1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS + Number(seconds) * SECOND_MS)
  );
}

function formatOf(timeZone: string): Intl.DateTimeFormat {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  return format;
}
