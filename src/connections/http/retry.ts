/** Whether the same request may succeed later. */
export function isTemporary(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

/** How long a Retry-After header, in seconds or as a date, asks to wait. Undefined if it is absent or unreadable. */
export function retryAfterMs(header: string | null, now: number): number | undefined {
  if (header === null) return undefined;
  if (/^\d+(\.\d+)?$/.test(header)) return Math.ceil(Number(header) * 1000);
  // Every HTTP date begins with a day's name and is in GMT, though the oldest form does not say so.
  const date = /^[a-z]{3}/i.test(header) ? Date.parse(header.replace(/( GMT)?$/, ' GMT')) : NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}

/** 2 s after the first failure, and twice as long after each further one. */
export function backoffMs(failures: number): number {
  return 1000 * 2 ** failures;
}
