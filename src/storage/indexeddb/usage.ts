import { snapshot, summaryOf } from './own-journal';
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
  let records = 0;
  for (const chunk of chunks) records += chunk.count ?? (await summaryOf(chunk)).count;
  const newer = state.chain.head.seq - Math.max(notes.copiedThrough ?? 0, workspace?.written?.seq ?? 0);
  return { records, onlyHere: Math.max(0, Math.min(records, newer)), persistent, bytes: usage, quota };
}
