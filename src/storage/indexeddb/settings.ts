import { announce } from './changes';
import { database, writeDurably } from './database';

export const FOLLOWED = 'followed-folder';
export const CHECKED_SEGMENTS = 'checked-segments';

export async function readSetting<T>(name: string): Promise<T | undefined> {
  return (await (await database()).get('settings', name)) as T | undefined;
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
