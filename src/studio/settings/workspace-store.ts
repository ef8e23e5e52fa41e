import { create } from 'zustand';
import type { Retention } from '../../core/keeping/journal-store';
import type { FolderStatus, Workspace } from '../../storage/indexeddb/workspace';
import { createSetting } from '../kit/setting';

// Only types come from storage/, so that the first screen loads none of its code.
export const retention = createSetting<Retention>('retention', {});
export const workspace = createSetting<Workspace | undefined>('workspace', undefined);

/** How this tab's last write to the workspace folder went, and how far a long one has come. */
export const useFolderStatus = create<{ status?: FolderStatus; writing?: { done: number; total: number } }>(() => ({}));
