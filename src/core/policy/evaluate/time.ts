const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Milliseconds since 1970 of an ISO date or time, which is UTC if it names no zone. Undefined for any other text. */
export function parseTime(text: string): number | undefined {
  const [, date, minute = '00:00', second = ':00', zone = 'Z'] = ISO_TIME.exec(text) ?? [];
  if (date === undefined) return undefined;
  const offset = /z/i.test(zone) ? 'Z' : `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}`;
  const time = Date.parse(`${date}T${minute}${second}${offset}`);
  // Some engines take 30 February for a day in March.
  const isDay = new Date(`${date}T00:00:00Z`).getUTCDate() === Number(date.slice(-2));
  return isDay && !Number.isNaN(time) ? time : undefined;
}

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
