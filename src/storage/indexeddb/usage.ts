import { ownJournal } from './own-journal';
import { noteName, readSetting, WORKSPACE } from './settings';
import { readState } from './state';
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
  const [{ chain }, chunks, copied = 0, workspace, persistent, { usage, quota }] = await Promise.all([
    readState(),
    ownJournal.chunks(),
    readSetting<number>(noteName('copiedThrough')),
    readSetting<Workspace>(WORKSPACE),
    navigator.storage.persisted(),
    navigator.storage.estimate(),
  ]);
  const records = chunks.reduce((sum, { count }) => sum + count, 0);
  const newer = chain.head.seq - Math.max(copied, workspace?.written?.seq ?? 0);
  return { records, onlyHere: Math.max(0, Math.min(records, newer)), persistent, bytes: usage, quota };
}
