import { readSetting, updateSetting } from './settings';
import { readStoredChunks } from './stored-chunks';
import { readWorkspace } from './workspace';

/** The last record that was downloaded with all before it, or restored from files. */
export const COPIED = 'copied-through';

export interface Usage {
  records: number;
  /** How many are in no download and not in the workspace folder. */
  onlyHere: number;
  persistent: boolean;
  bytes?: number;
  quota?: number;
}

export function noteCopy(seq: number): Promise<void> {
  return updateSetting<number>(COPIED, () => seq);
}

export async function readUsage(): Promise<Usage> {
  const [{ chain, spans }, copied = 0, workspace, persistent, { usage, quota }] = await Promise.all([
    readStoredChunks(),
    readSetting<number>(COPIED),
    readWorkspace(),
    navigator.storage.persisted(),
    navigator.storage.estimate(),
  ]);
  const records = spans.reduce((sum, { count }) => sum + count, 0);
  const newer = chain.head.seq - Math.max(copied, workspace?.written?.seq ?? 0);
  return { records, onlyHere: Math.max(0, Math.min(records, newer)), persistent, bytes: usage, quota };
}
