import { createContext, use } from 'react';
import { ensure } from '../../core/policy/once';

const clock = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;

const FORMS = {
  clock,
  short: { month: 'short', day: 'numeric', ...clock },
  otherYear: { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' },
  full: { year: 'numeric', month: 'short', day: 'numeric', ...clock, timeZoneName: 'short' },
} as const;

const formats = new Map<string, Intl.DateTimeFormat>();

/** The zone in which times are shown. Undefined is the user's own. */
export const TimeZone = createContext<string | undefined>(undefined);

function formatOf(form: keyof typeof FORMS, timeZone: string | undefined): Intl.DateTimeFormat {
  return ensure(
    formats,
    `${form} ${timeZone ?? ''}`,
    () => new Intl.DateTimeFormat(undefined, { ...FORMS[form], timeZone }),
  );
}

const THIS_YEAR = new Date().getFullYear();

/** A time in the `TimeZone`, with UTC in its tooltip. A short one of another year has the year in place of seconds. */
export function Time({ value, form = 'short' }: { value: string | number; form?: 'clock' | 'short' | 'full' }) {
  const zone = use(TimeZone);
  const date = new Date(value);
  if (Number.isNaN(date.getTime())) return <span className="muted">no time</span>;
  const utc = date.toISOString();
  return (
    <time className="numeric" dateTime={utc} title={`${utc} (UTC)`}>
      {formatOf(form === 'short' && date.getFullYear() !== THIS_YEAR ? 'otherYear' : form, zone).format(date)}
    </time>
  );
}
