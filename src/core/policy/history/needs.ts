import { covers } from '../operations';
import type { Policy } from '../policy';
import { readsRequests } from '../requests';

export interface HistoryNeeds {
  covers: (operation: string) => boolean;
  /** The longest duration. 0 if every term is `in this run`. */
  windowMs: number;
  byRun: boolean;
  requests: boolean;
}

/** Which sent calls a policy can read. Undefined if it has no history terms. */
export function historyNeeds({ terms }: Policy): HistoryNeeds | undefined {
  if (terms.length === 0) return undefined;
  return {
    covers: (operation) => terms.some(({ operations }) => covers(operations, operation)),
    windowMs: terms.reduce((longest, { windowMs = 0 }) => Math.max(longest, windowMs), 0),
    byRun: terms.some(({ windowMs }) => windowMs === undefined),
    requests: terms.some(readsRequests),
  };
}
