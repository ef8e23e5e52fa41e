import type { Retention } from '../../core/keeping/journal-store';
import type { Kept } from '../../policy/warnings/setup';
import { DAY_MS } from '../../core/call/durations';

/** How far back this studio's own journal reaches. */
export function keptBy({ keep, last }: Retention, now: number): Kept {
  const lastRemoved = last?.removal.days.at(-1);
  const daysLeft =
    lastRemoved === undefined ? undefined : Math.max(0, Math.floor((now - Date.parse(lastRemoved)) / DAY_MS) - 1);
  return { days: keep, daysLeft };
}
