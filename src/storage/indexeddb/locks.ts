// The Web Locks that tabs and workers share. They save work from being refused or done twice; commits compare anyway.

function lock(name: string) {
  return async <T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> =>
    await navigator.locks.request(name, { signal }, work);
}

/** Imports take turns, so that each knows all that the ones before it added. */
export const withImportLock = lock('okay-guard:import');

export async function isImporting(): Promise<boolean> {
  return (await navigator.locks.query()).held?.some(({ name }) => name === 'okay-guard:import') ?? false;
}

/** One tab at a time writes the workspace folder, whose files have no transactions. */
export const withWorkspaceLock = lock('okay-guard:workspace');

/** One tab at a time takes a long run of records into the tree. */
export const withTreeLock = lock('okay-guard:tree');

/** Changes to the journal, its state and the policy in force take turns. */
export const withJournalLock = lock('okay-guard:journal');
