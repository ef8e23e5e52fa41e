// The Web Locks that tabs and workers share. They save work from being refused or done twice; commits compare anyway.

/** Imports take turns, so that each knows all that the ones before it added. */
export async function withImportLock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return await navigator.locks.request('okay-guard:import', { signal }, work);
}

export async function isImporting(): Promise<boolean> {
  return (await navigator.locks.query()).held?.some(({ name }) => name === 'okay-guard:import') ?? false;
}

/** One tab at a time writes the workspace folder, whose files have no transactions. */
export async function withWorkspaceLock<T>(work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request('okay-guard:workspace', work);
}

/** One tab at a time takes a long run of records into the tree. */
export async function withTreeLock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return await navigator.locks.request('okay-guard:tree', { signal }, work);
}

/** Changes to the journal, its state and the policy in force take turns. */
export async function withJournalLock<T>(work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request('okay-guard:journal', work);
}
