const clock = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;

const FORMATS = {
  clock: new Intl.DateTimeFormat(undefined, clock),
  short: new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', ...clock }),
  full: new Intl.DateTimeFormat(undefined, {
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    ...clock,
    timeZoneName: 'short',
  }),
};

/** A time in the user's zone, with UTC in its tooltip. */
export function Time({ value, form = 'short' }: { value: string | number; form?: keyof typeof FORMATS }) {
  const date = new Date(value);
  if (Number.isNaN(date.getTime())) return <span className="muted">no time</span>;
  const utc = date.toISOString();
  return (
    <time className="numeric" dateTime={utc} title={`${utc} (UTC)`}>
      {FORMATS[form].format(date)}
    </time>
  );
}
