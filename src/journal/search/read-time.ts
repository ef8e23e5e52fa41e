import { timeAt, wallTime, type Zone } from '../../core/call/time-zones';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../core/call/durations';

/** The stretch of time that a text names, in milliseconds: a date is its whole day. `end` is past its last moment. */
export type Moment = { ok: true; start: number; end: number } | { ok: false; message: string };

const UNITS: [RegExp, number][] = [
  [/^s(ec(ond)?s?)?$/, SECOND_MS],
  [/^m(in(ute)?s?)?$/, MINUTE_MS],
  [/^h((ou)?rs?)?$/, HOUR_MS],
  [/^d(ays?)?$/, DAY_MS],
  [/^w(eeks?)?$/, 7 * DAY_MS],
  [/^mo(nths?)?$/, 30 * DAY_MS],
  [/^y(ears?)?$/, 365 * DAY_MS],
];
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const CLOCK = /(?:^|[t\s]|,\s)(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?\s?(am|pm)?\s?(z|utc|[+-]\d\d:?\d\d)?$/;

/**
 * Reads `7d`, `today`, `2026-12-01`, `1 Dec 2026 14:30` and the like. A time with no offset is in `zone`, and a date
 * with no year is the last such day that has begun by `latest`.
 */
export function readMoment(given: string, now: number, zone?: Zone, latest = now): Moment {
  const text = given.trim().toLowerCase();
  const ago = text === 'now' ? 0 : readDuration(text);
  if (ago !== undefined) return { ok: true, start: now - ago, end: now - ago };

  const clock = CLOCK.exec(text);
  const date = clock ? text.slice(0, clock.index).trim() || 'today' : text;
  const [day, other] = readDays(date, wallTime(now, zone), wallTime(latest, zone)).flatMap((each) => each ?? []);
  if (day === undefined)
    return refuse(`“${given}” is not a time. Write a duration such as 7d, or a date such as 2026-12-01.`);
  if (other !== undefined && other !== day)
    return refuse(`“${given}” could be two dates. Write ${isoDay(day)} or ${isoDay(other)}.`);
  if (!clock) return { ok: true, start: timeAt(day, zone), end: timeAt(day + DAY_MS, zone) };

  const [, hours, minutes = '', seconds, fraction = '', half, suffix = ''] = clock;
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  const offset = /^[+-]/.test(suffix) ? suffix.replace(/(\d\d)(\d\d)$/, '$1:$2') : 'Z';
  const read = Date.parse(
    `${isoDay(day)}T${String(hour).padStart(2, '0')}:${minutes}:${seconds ?? '00'}${fraction}${offset}`,
  );
  const start = suffix ? read : timeAt(read, zone);
  if (Number.isNaN(start)) return refuse(`“${given}” has no such time of day. Write it as 14:30.`);
  return { ok: true, start, end: start + (fraction ? 1 : seconds ? SECOND_MS : MINUTE_MS) };
}

/** The shortest text in `zone` that names the stretch which starts (`since`) or ends (`until`) at `time`. */
export function spellMoment(time: number, side: 'since' | 'until', zone?: Zone): string {
  const inside = side === 'since' ? time : time - 1;
  const [day = '', clock = ''] = new Date(wallTime(inside, zone)).toISOString().split('T');
  const fits = (text: string) => {
    const moment = readMoment(text, time, zone);
    return moment.ok && (side === 'since' ? moment.start : moment.end) === time;
  };
  // The hour that repeats when the clocks go back has no local name.
  return (
    [day, `${day}T${clock.slice(0, 5)}`, `${day}T${clock.slice(0, 8)}`].find(fits) ?? new Date(inside).toISOString()
  );
}

function readDuration(text: string): number | undefined {
  const unit = /(\d+(?:\.\d+)?)\s?([a-z]+)\s?/gy;
  const lengths = text.replace(/^(-|now-)| ago$/g, '');
  if (lengths === '' || lengths.replace(unit, '') !== '') return undefined;
  let total = 0;
  for (const [, amount, name = ''] of lengths.matchAll(unit)) {
    total += Number(amount) * (UNITS.find(([names]) => names.test(name))?.[1] ?? NaN);
  }
  return Number.isNaN(total) ? undefined : total;
}

/** The midnight of each day that the text could mean. Those, `now` and `latest` are wall times. */
function readDays(text: string, now: number, latest: number): (number | undefined)[] {
  const back = ['today', 'yesterday'].indexOf(text);
  if (back !== -1) return [(Math.floor(now / DAY_MS) - back) * DAY_MS];

  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return [midnight(...yearFirst.slice(1).map(Number))];

  const [, first, second, last] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text)?.map(Number) ?? [];
  if (last !== undefined) return [midnight(last, first, second), midnight(last, second, first)];

  const words = text.replace(/(?<=\d)(st|nd|rd|th)\b/, '').match(/[a-z]+|\d+/g) ?? [];
  const [name = '', ...otherNames] = words.filter((word) => /^[a-z]/.test(word));
  const month = MONTHS.findIndex((each) => name.length >= 3 && each.startsWith(name)) + 1;
  const [date, ...otherDates] = words.filter((word) => /^\d\d?$/.test(word)).map(Number);
  if (date === undefined || otherNames.length + otherDates.length > 0) return [];
  const year = words.find((word) => /^\d{3,}$/.test(word));
  const thisYear = new Date(latest).getUTCFullYear();
  const stillToCome = Date.UTC(thisYear, month - 1, date) > latest;
  return [midnight(year ? Number(year) : thisYear - Number(stillToCome), month, date)];
}

/** Undefined if there is no such day. */
function midnight(year = 0, month = 0, day = 0): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 1000 && year <= 9999 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() : undefined;
}

function isoDay(wall: number): string {
  return new Date(wall).toISOString().slice(0, 10);
}

function refuse(message: string): Moment {
  return { ok: false, message };
}
