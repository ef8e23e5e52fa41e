import { messageOf } from '../../core/call/wording';
import { JOURNAL_FOLDER } from '../folder/folder';
import { database } from './database';
import { withWorkspaceLock } from './locks';
import { policyText } from './policies';
import { readSetting, updateSetting, writeSetting } from './settings';
import { signJournal } from './signing';
import { readStoredChunks } from './stored-chunks';
import { readState } from './state';
import { ForeignFolder, JournalFolder, type Mended } from './workspace-files';
import { type Memory, updateFolder } from './workspace-update';

export const WORKSPACE = 'workspace';

export interface Workspace extends Memory {
  /** The folder that the user picked. The journal is in its `journal/`. */
  handle: FileSystemDirectoryHandle;
  /** Where this studio's journal started at the last write. */
  start?: number;
  /** Each file's size and time when it was last known to be right. */
  stamps?: Record<string, string>;
  /** The files that had to be written again, until the user has seen the news. */
  mended?: Mended[];
}

export type Upkeep =
  | { state: 'none' }
  | { state: 'current'; name: string; head: number; copied: number }
  | { state: 'needs-permission'; name: string; head: number }
  | { state: 'stopped'; name: string; problem: string };

export function readWorkspace(): Promise<Workspace | undefined> {
  return readSetting<Workspace>(WORKSPACE);
}

/** Without a handle, stops writing. The files stay. */
export function chooseWorkspace(handle?: FileSystemDirectoryHandle): Promise<void> {
  return withWorkspaceLock(async () => {
    await writeSetting(WORKSPACE, handle && { handle, since: (await readState()).chain.start.seq });
  });
}

export function forgetMended(): Promise<void> {
  return withWorkspaceLock(() => updateSetting<Workspace>(WORKSPACE, (stored) => stored && { ...stored, mended: [] }));
}

/** Writes what the folder lacks, and mends what was damaged there. */
export function updateWorkspace(progress: (done: number, total: number) => void): Promise<Upkeep> {
  return withWorkspaceLock(async () => {
    const workspace = await readWorkspace();
    if (!workspace) return { state: 'none' };
    const { handle, written } = workspace;
    const { name } = handle;
    try {
      if ((await handle.queryPermission({ mode: 'readwrite' })) !== 'granted') {
        return { state: 'needs-permission', name, head: written?.seq ?? 0 };
      }
      const signed = await signJournal();
      const { chain, spans } = await readStoredChunks();
      const folder = new JournalFolder(
        name === JOURNAL_FOLDER ? handle : await handle.getDirectoryHandle(JOURNAL_FOLDER, { create: true }),
        { ...workspace.stamps },
      );
      // Read after the spans, so that they include every text that those name.
      const policies = await (await database()).getAllKeys('policies');
      await updateFolder(folder, { chain, spans, policies, policyText, signed }, workspace, progress);
      const now: Workspace = {
        ...workspace,
        written: chain.head,
        start: chain.start.seq,
        stamps: folder.stamps,
        mended: [...(workspace.mended ?? []), ...folder.mended],
      };
      // Storing it starts another write, so it is stored only when it has changed.
      if (JSON.stringify(now) !== JSON.stringify(workspace)) await writeSetting(WORKSPACE, now);
      return { state: 'current', name, head: chain.head.seq, copied: folder.copied };
    } catch (error) {
      return { state: 'stopped', name, problem: explain(error) };
    }
  });
}

function explain(error: unknown): string {
  if (error instanceof ForeignFolder) return error.message;
  if (error instanceof DOMException && error.name === 'NotFoundError') {
    return 'The folder is gone, or its disk is not connected. Put it back, or choose another.';
  }
  return `The folder could not be written (${messageOf(error)}). Nothing is lost, and it is tried again with the next call.`;
}
