import { create } from 'zustand';
import type { Reading } from '../../../journal/import/call';
import { FOLLOWED } from '../../../storage/indexeddb/settings';
import type { ImportOptions } from '../../../jobs/import-job';
import { createSetting } from '../../kit/setting';

export interface Followed extends ImportOptions {
  /** New each time a folder is picked. */
  id: string;
  folder: FileSystemDirectoryHandle;
}

export const followed = createSetting<Followed | null>(FOLLOWED, null);

/** How following goes in this tab. */
export interface Following {
  needsPermission: boolean;
  failure?: string;
  /** While a round imports. */
  progress?: { done: number; total: number };
  files?: number;
  added: number;
  /** Unfinished calls that wait for their results. */
  left: number;
  /** The paths of the files that version 0.1 may have imported. */
  old: string[];
  /** The latest cautions of its imports. */
  notes: string[];
  /** The files that had bad lines or could not be read, as they were last read. */
  troubled: Reading[];
}

export const NOT_YET: Following = { needsPermission: false, added: 0, left: 0, old: [], notes: [], troubled: [] };

export const useFollowing = create(() => NOT_YET);
