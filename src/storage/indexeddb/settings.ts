import type { Notes } from '../../core/keeping/journal-store';
import { announce } from './changes';
import { database, writeDurably } from './database';
import { readUnsaved } from './unsaved-removal';

export const FOLLOWED = 'followed-folder';
export const WORKSPACE = 'workspace';
export const RETENTION = 'retention';

/** A setting whose name begins so speaks of one generation of the journal, and goes with it. */
export const OF_JOURNAL = 'journal:';
export const noteName = (name: keyof Notes) => OF_JOURNAL + name;

export async function readSetting<T>(name: string): Promise<T | undefined> {
  const unsaved = name === RETENTION ? readUnsaved()?.retention : undefined;
  return (unsaved ?? (await (await database()).get('settings', name))) as T | undefined;
}

/** Reads and writes in one transaction, so that tabs do not undo each other's changes. Undefined removes it. */
export async function updateSetting<T>(name: string, change: (stored: T | undefined) => T | undefined): Promise<void> {
  await writeDurably(['settings'], async (tx) => {
    const store = tx.objectStore('settings');
    const value = change((await store.get(name)) as T | undefined);
    await (value === undefined ? store.delete(name) : store.put(value, name));
  });
  announce(`setting:${name}`);
}

export function writeSetting(name: string, value: unknown): Promise<void> {
  return updateSetting(name, () => value);
}

/** If tabs make it at the same time, all get the one that was stored first. */
export async function readOrMakeSetting<T>(name: string, make: () => Promise<T>): Promise<T | undefined> {
  const stored = await readSetting<T>(name);
  if (stored) return stored;
  const made = await make();
  await updateSetting<T>(name, (first) => first ?? made);
  return readSetting<T>(name);
}
