import type { Draft, JournalRecord } from '../../journal/record';
import type { JournalState } from '../../journal/state';

/** A stored chunk of one day's records, which is read only if a decision needs it. The lines have the last word. */
export interface SegmentEntry {
  key: number;
  day: string;
  count: number;
  first: number;
  last: number;
}

/** What a segment holds, without reading it. `from` and `to` are the least and greatest time of its calls. */
export interface SegmentOutline {
  runs: string[];
  operations: string[];
  from: number;
  to: number;
}

/** One consistent view of the journal, in order. */
export interface JournalNews {
  state: JournalState;
  segments: SegmentEntry[];
  /** The lines that are in no segment yet. */
  tail: { seq: number; day: string; line: string }[];
  /** Every call that has no record yet. */
  pending: Draft[];
}

/** Wherever a journal is kept. */
export interface HistorySource {
  /** Leaves out the segments up to the key `after.segment`, and the tail up to the record `after.seq`. */
  read(after: { segment: number; seq: number }): Promise<JournalNews>;
  outline(key: number): Promise<SegmentOutline>;
  /** Those that can be read. */
  records(key: number): Promise<Iterable<JournalRecord>>;
}
