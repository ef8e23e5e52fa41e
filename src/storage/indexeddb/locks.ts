// The Web Locks that tabs and workers share. Whoever needs several takes them in this file's order.

/** Imports take turns, so that each knows all that the ones before it added. */
export async function withImportLock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return await navigator.locks.request('okay-guard:import', { signal }, work);
}

/** For a write to the workspace folder, what this studio remembers of it, and removing days that a write may be reading. */
export async function withWorkspaceLock<T>(work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request('okay-guard:workspace', work);
}

/** For the tree over the journal, and its signed checkpoint. */
export async function withTreeLock<T>(work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request('okay-guard:tree', work);
}

/** Every change to the journal, its state or the policy in force happens under this lock. */
export async function withJournalLock<T>(work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request('okay-guard:journal', work);
}

/** For putting another journal in this one's place: work that has read the old one must not go on with the new. */
export function withEveryLock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return withImportLock(() => withWorkspaceLock(() => withTreeLock(() => withJournalLock(work))), signal);
}
