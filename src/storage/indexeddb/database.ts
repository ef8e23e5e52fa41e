import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from 'idb';
import { messageOf } from '../../core/call/wording';
import { type JournalState, type PendingCall, type EndedRemoteCall, StorageFull } from '../../core/guard/store';
import type { Summary } from '../../journal/search/summary';
import type { TextIndex } from '../../journal/search/text-index';
import type { Delivery } from './outbox-delivery';

export const DATABASE_NAME = 'okay-guard';
export const DATABASE_VERSION = 2;

export type { JournalState };

export interface StoredState extends JournalState {
  /** The size of the tail. They only say when to fold it. */
  tailLines: number;
  tailBytes: number;
}

export interface TailRow {
  seq: number;
  day: string;
  /** Without its LF. */
  line: string;
}

/** Sealed lines, each with its LF, all of one UTC day. Segments are in the journal's order by their keys. */
export interface Segment {
  day: string;
  blob: Blob;
}

/** What is known of a segment without reading it. Like its summary, it can be derived again from the lines. */
export interface CatalogEntry {
  key: number;
  day: string;
  count: number;
  first: number;
  last: number;
}

export interface PolicyVersion {
  hash: string;
  name: string;
  /** When it was put in force. */
  time: string;
  /** The name that the person gave, and the number of the journal's last record then. */
  by?: string;
  seq?: number;
  /** Its line in `journal/versions`, if it came with a restored journal. */
  line?: string;
}

export interface Schema extends DBSchema {
  state: { key: 'journal'; value: StoredState };
  tail: { key: number; value: TailRow };
  segments: { key: number; value: Segment };
  /** These three share their segment's key. */
  catalog: { key: number; value: CatalogEntry };
  summaries: { key: number; value: Summary };
  indexes: { key: number; value: TextIndex };
  /** Texts by their hash. */
  policies: { key: string; value: string };
  /** Each time a policy was put in force. The last is in force now. */
  versions: { key: number; value: PolicyVersion };
  /** By the call's id. */
  pending: { key: string; value: PendingCall; indexes: { remote: string } };
  /** Remote calls that have their record, by their caller's key. */
  ended: { key: string; value: EndedRemoteCall; indexes: { time: string } };
  outbox: { key: number; value: Delivery; indexes: { seq: number; state: string; queue: [string, string, number] } };
  settings: { key: string; value: unknown };
  /** The sample shop's refunds, by order. */
  shop: { key: string; value: { refund_id: string; amount: number }[] };
}

export type Database = IDBPDatabase<Schema>;
export type Writing<Names extends StoreNames<Schema>[]> = IDBPTransaction<Schema, Names, 'readwrite'>;

/** Each takes the database from the version of its index to the next. None rewrites a sealed line. */
const MIGRATIONS: ((db: Database, tx: IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>) => void)[] = [
  (db) => {
    for (const name of ['state', 'summaries', 'policies', 'settings', 'shop'] as const) db.createObjectStore(name);
    db.createObjectStore('tail', { keyPath: 'seq' });
    db.createObjectStore('segments', { autoIncrement: true });
    db.createObjectStore('catalog', { keyPath: 'key' });
    db.createObjectStore('versions', { autoIncrement: true });
    db.createObjectStore('pending', { keyPath: 'draft.id' });
    const outbox = db.createObjectStore('outbox', { keyPath: 'id', autoIncrement: true });
    outbox.createIndex('seq', 'seq');
    outbox.createIndex('state', 'state');
    outbox.createIndex('queue', ['state', 'webhook', 'due']);
  },
  (db, tx) => {
    tx.objectStore('pending').createIndex('remote', 'remote.key');
    db.createObjectStore('ended', { keyPath: 'key' }).createIndex('time', 'time');
    db.createObjectStore('indexes');
  },
];

let connection: Promise<Database> | undefined;

/** The one connection of this tab or worker. It rejects with a `VersionError` if a newer release wrote the database. */
export function database(): Promise<Database> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(db, from, _to, tx) {
      for (const migrate of MIGRATIONS.slice(from)) migrate(db, tx);
    },
    // A newer release in another tab must be able to upgrade.
    blocking(_old, _new, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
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
    try {
      tx?.abort();
    } catch {
      // It had already aborted by itself.
    }
    const cause = tx?.error ?? error;
    const full = cause instanceof Error && cause.name === 'QuotaExceededError';
    // If this fails too, storage really is full, which is what the caller is told.
    if (full) await recountUsage().catch(() => undefined);
    throw new (full ? StorageFull : Error)(explainStorageFailure(cause), { cause: error });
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
