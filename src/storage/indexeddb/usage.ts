import { snapshot } from './own-journal';
import { readSetting, WORKSPACE } from './settings';
import type { Workspace } from './workspace';

export interface Usage {
  records: number;
  /** How many are in no download and not in the workspace folder. */
  onlyHere: number;
  persistent: boolean;
  bytes?: number;
  quota?: number;
}

export async function readUsage(): Promise<Usage> {
  const [{ state, notes, chunks }, workspace, persistent, { usage, quota }] = await Promise.all([
    snapshot(),
    readSetting<Workspace>(WORKSPACE),
    navigator.storage.persisted(),
    navigator.storage.estimate(),
  ]);
  const records = chunks.reduce((sum, { first = 1, last = 0 }) => sum + last - first + 1, 0);
  const newer = state.chain.head.seq - Math.max(notes.copiedThrough ?? 0, workspace?.written?.seq ?? 0);
  return { records, onlyHere: Math.max(0, Math.min(records, newer)), persistent, bytes: usage, quota };
}
