import { readMoment } from './read-time';
import { type Term, wordOf } from './terms';
import type { Zone } from '../../core/call/time-zones';
import { DAY_MS } from '../../core/call/durations';

/** From `start` up to `end`, in milliseconds. Either can be infinite. */
export interface TimeRange {
  start: number;
  end: number;
}

/** With no `since`, an `until` that has no year can mean a day this far ahead. */
const SOON = 31 * DAY_MS;

/** The time that a `since` or `until` term keeps, or why it cannot be read. `since` is where the filter's time starts. */
export function readTime(term: Term, now: number, zone: Zone, since = -Infinity): TimeRange | string {
  const { name = '', operator, value } = term;
  const isSince = name.toLowerCase() === 'since';
  const [text = '', last, ...more] = wordOf(value).text.split('..');
  if (last !== undefined && (!text || !last || more.length > 0 || /[<>]/.test(operator))) {
    return `“${value}” is not a range of time. Write since:2026-12-01 until:2026-12-31.`;
  }
  const readEnd = (end: string, after: number) =>
    readMoment(end, now, zone, Number.isFinite(after) ? after + 364 * DAY_MS : now + SOON);

  const moment = isSince || last !== undefined ? readMoment(text, now, zone) : readEnd(text, since);
  if (!moment.ok) return moment.message;
  const { start, end } = moment;
  if (last !== undefined) {
    const other = readEnd(last, start);
    return other.ok ? { start: Math.min(start, other.start), end: Math.max(end, other.end) } : other.message;
  }
  if (operator === '') return isSince ? { start, end: Infinity } : { start: -Infinity, end };
  if (start === end) {
    return `${operator}${text} could be read either way. Write since:${text} for newer calls, or until:${text} for older ones.`;
  }
  if (operator.startsWith('<')) return { start: -Infinity, end: operator === '<' ? start : end };
  if (operator.startsWith('>')) return { start: operator === '>' ? end : start, end: Infinity };
  return { start, end };
}
