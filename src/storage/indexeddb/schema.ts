// What the database holds. A change to it needs a step in upgrade.ts.
import type { DBSchema, IDBPDatabase } from 'idb';
import type { EndedRemoteCall, PendingCall } from '../../core/guard/store';
import type { JournalState } from '../../core/journal/state';
import type { PolicyVersion } from '../../core/keeping/restored-policy';
import type { Summary } from '../../journal/search/summary';
import type { TextIndex } from '../../journal/search/text-index';
import type { Delivery } from './outbox-delivery';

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
  /** A digest of the outline that its lines gave. Without it, the summary is not believed in a decision. */
  outline?: number;
}

export interface Encrypted {
  iv: Uint8Array<ArrayBuffer>;
  bytes: ArrayBuffer;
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
  /** See keyed-digests.ts. The first is by a digest of the run's name, the second by the last record that it is about. */
  secrets: { key: number; value: Encrypted & { run: number; time: number }; indexes: { time: number } };
  digests: { key: number; value: Encrypted };
  /** The sample shop's refunds, by order. */
  shop: { key: string; value: { refund_id: string; amount: number }[] };
}

export type Database = IDBPDatabase<Schema>;
