import type { Approval } from '../../core/approvals/approvals';
import { database } from './database';

/** The setting that holds the remembered approvals. It is written only under the journal's lock. */
export const APPROVALS = 'journal:approvals';

export interface StoredApprovals {
  /** Of the journal in which they were given. A restore or a new journal has another, so it revives none. */
  generation: number;
  approvals: Approval[];
}

/** Oldest first. Some may have run out. */
export async function readApprovals(): Promise<StoredApprovals> {
  const tx = (await database()).transaction(['state', 'settings']);
  const [state, stored] = await Promise.all([
    tx.objectStore('state').get('journal'),
    tx.objectStore('settings').get(APPROVALS) as Promise<StoredApprovals | undefined>,
  ]);
  return stored && stored.generation === state?.generation
    ? stored
    : { generation: state?.generation ?? 0, approvals: [] };
}
