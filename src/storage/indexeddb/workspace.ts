import { messageOf } from '../../core/call/wording';
import type { SignedSnapshot } from '../../core/keeping/sign';
import { JOURNAL_FOLDER } from '../folder/folder';
import { withWorkspaceLock } from './locks';
import { readSetting, updateSetting, WORKSPACE, writeSetting } from './settings';
import { readState } from './state';
import { ForeignFolder, JournalFolder, type Mended } from './workspace-files';
import { type Memory, updateFolder } from './workspace-update';

export interface Workspace extends Memory {
  /** The folder that the user picked. The journal is in its `journal/`. */
  handle: FileSystemDirectoryHandle;
  /** The generation that `since` is of. */
  generation: number;
  /** Each file's size and time when it was last known to be right. */
  stamps?: Record<string, string>;
  /** The files that had to be written again, until the user has seen the news. */
  mended?: Mended[];
}

export type FolderStatus =
  | { state: 'none' }
  | { state: 'current'; name: string; head: number; copied: number }
  | { state: 'needs-permission'; name: string; head: number }
  | { state: 'stopped'; name: string; problem: string };

/** Without a handle, stops writing. The files stay. */
export function chooseWorkspace(handle?: FileSystemDirectoryHandle): Promise<void> {
  return withWorkspaceLock(async () => {
    const { generation, chain } = await readState();
    await writeSetting(WORKSPACE, handle && { handle, generation, since: chain.start.seq });
  });
}

export function forgetMended(): Promise<void> {
  return withWorkspaceLock(() => updateSetting<Workspace>(WORKSPACE, (stored) => stored && { ...stored, mended: [] }));
}

/** Writes what the folder lacks, and mends what was damaged there. */
export function updateWorkspace(
  sign: () => Promise<SignedSnapshot>,
  progress: (done: number, total: number) => void,
): Promise<FolderStatus> {
  return withWorkspaceLock(async () => {
    const workspace = await readSetting<Workspace>(WORKSPACE);
    if (!workspace) return { state: 'none' };
    const { handle, written } = workspace;
    const { name } = handle;
    try {
      if ((await handle.queryPermission({ mode: 'readwrite' })) !== 'granted') {
        return { state: 'needs-permission', name, head: written?.seq ?? 0 };
      }
      const snapshot = await sign();
      const { generation, chain } = snapshot.state;
      // A new journal ends the writing, and one may have been started since the folder was looked up.
      if (!(await readSetting(WORKSPACE))) return { state: 'none' };
      // A restored journal's later start is not retention's work here, and must take no days out of the folder.
      const since = generation === workspace.generation ? workspace.since : chain.start.seq;
      const folder = new JournalFolder(
        name === JOURNAL_FOLDER ? handle : await handle.getDirectoryHandle(JOURNAL_FOLDER, { create: true }),
        { ...workspace.stamps },
      );
      await updateFolder(folder, { ...snapshot, chain }, { written, since }, progress);
      const now: Workspace = {
        ...workspace,
        written: chain.head,
        generation,
        since,
        stamps: folder.stamps,
        mended: [...(workspace.mended ?? []), ...folder.mended],
      };
      // Storing it starts another write, so it is stored only when it has changed.
      if (JSON.stringify(now) !== JSON.stringify(workspace)) {
        await updateSetting<Workspace>(WORKSPACE, (stored) => stored && now);
      }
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
