const clock = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;

const FORMATS = {
  clock: new Intl.DateTimeFormat(undefined, clock),
  short: new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', ...clock }),
  otherYear: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' }),
  full: new Intl.DateTimeFormat(undefined, {
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    ...clock,
    timeZoneName: 'short',
  }),
};

const THIS_YEAR = new Date().getFullYear();

/** A time in the user's zone, with UTC in its tooltip. A short one of another year has the year in place of seconds. */
export function Time({ value, form = 'short' }: { value: string | number; form?: 'clock' | 'short' | 'full' }) {
  const date = new Date(value);
  if (Number.isNaN(date.getTime())) return <span className="muted">no time</span>;
  const utc = date.toISOString();
  return (
    <time className="numeric" dateTime={utc} title={`${utc} (UTC)`}>
      {FORMATS[form === 'short' && date.getFullYear() !== THIS_YEAR ? 'otherYear' : form].format(date)}
    </time>
  );
}
