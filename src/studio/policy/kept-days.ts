import { DAY_MS } from '../../core/call/durations';
import type { Kept } from '../../policy/warnings/setup';
import { readState } from '../../storage/indexeddb/state';
import { retention } from '../settings/workspace-store';

/** How far back this studio's own journal reaches. Its days may have been removed elsewhere, before a restore. */
export async function readKept(): Promise<Kept> {
  const { removed } = (await readState()).chain;
  const daysLeft = removed && Math.max(0, Math.floor((Date.now() - Date.parse(removed.day)) / DAY_MS) - 1);
  return { days: retention.get().keep, daysLeft };
}
