const FIRST_PREV = '0'.repeat(64);

/** Where a journal starts and ends, as `chain.json` and the database keep it. An empty journal's head is `start.seq - 1`. */
export interface Chain {
  v: 1;
  start: { seq: number; prev: string };
  head: { seq: number; hash: string };
  /** The last record that retention removed, and its day. A window that begins after that day lacks nothing. */
  removed?: { seq: number; day: string };
  /** Set if these are only a period of a longer journal. */
  period?: true;
  /** Set if it was started in place of another journal: when, and that one's head. */
  started?: { time: string; after: { seq: number; hash: string } };
}

/** A record's number and hash. Kept outside the journal, it confirms that record and every one before it. */
export interface Checkpoint {
  seq: number;
  hash: string;
}

export const EMPTY_CHAIN: Chain = { v: 1, start: { seq: 1, prev: FIRST_PREV }, head: { seq: 0, hash: FIRST_PREV } };

/** The UTC day of a record's `time`, which names its file. */
export function dayOf(time: string): string {
  return time.slice(0, 10);
}
