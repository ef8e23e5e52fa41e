export const [SECOND_MS, MINUTE_MS, HOUR_MS, DAY_MS] = [1000, 60_000, 3_600_000, 86_400_000];

/** `setTimeout` fires at once when given more than this. */
export const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
