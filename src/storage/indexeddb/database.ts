import { type IDBPTransaction, openDB, type StoreNames } from 'idb';
import { messageOf } from '../../core/call/wording';
import { StorageFull } from '../../core/guard/store';
import { Outdated } from '../../core/journal/state';
import type { Database, Schema } from './schema';
import { DATABASE_VERSION, finishUpgrade, upgrade } from './upgrade';

export type * from './schema';

const DATABASE_NAME = 'okay-guard';

export type Writing<Names extends StoreNames<Schema>[]> = IDBPTransaction<Schema, Names, 'readwrite'>;

let connection: Promise<Database> | undefined;

/** The one connection of this tab or worker. It rejects with a `VersionError` if a newer release wrote the database. */
export function database(): Promise<Database> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade: (db, from, _to, tx) => void upgrade(db, from, tx),
    // A newer release in another tab must be able to upgrade.
    blocking(_old, _new, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  }).then(finishUpgrade);
  return connection;
}

/**
 * Runs one transaction and resolves when it is on disk. If it rejects, nothing was written, and the message says
 * what to do. `work` may await only the transaction's own requests, and must await or return them all.
 */
export async function writeDurably<Names extends StoreNames<Schema>[], T>(
  stores: [...Names],
  work: (tx: Writing<Names>) => Promise<T>,
): Promise<T> {
  let tx: Writing<Names> | undefined;
  try {
    const open = (tx = (await database()).transaction<Names, 'readwrite'>(stores, 'readwrite', {
      durability: 'strict',
    }));
    const [result] = await Promise.all([(async () => work(open))(), open.done]);
    return result;
  } catch (error) {
    abortIfOpen(tx);
    if (error instanceof Outdated) throw error;
    const cause = tx?.error ?? error;
    const full = cause instanceof Error && cause.name === 'QuotaExceededError';
    // If this fails too, storage really is full, which is what the caller is told.
    if (full) await recountUsage().catch(() => undefined);
    throw new (full ? StorageFull : Error)(explainStorageFailure(cause), { cause: error });
  }
}

export function abortIfOpen(tx?: { abort(): void }): void {
  try {
    tx?.abort();
  } catch {
    // It has aborted by itself, or is being committed, whole.
  }
}

/**
 * Chromium may go on counting the bytes of a write that it refused, and so refuse every later one, until something
 * commits. A deletion needs no room, so one that deletes nothing makes it count again.
 */
async function recountUsage(): Promise<void> {
  const tx = (await database()).transaction('state', 'readwrite', { durability: 'strict' });
  await Promise.all([tx.store.delete(IDBKeyRange.only('nothing')), tx.done]);
}

export function explainStorageFailure(error: unknown): string {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') {
    return "The browser's storage is full. Free some disk space, or download the journal and turn on retention in Settings.";
  }
  if (name === 'VersionError') {
    return 'A newer release of okay-guard wrote this database. It has been left as it is. Reload, or update okay-guard, to open it.';
  }
  return `The browser's storage failed: ${messageOf(error)}`;
}
