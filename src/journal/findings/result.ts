import type { Chain, Checkpoint } from '../../core/journal/chain';

export type FindingKind =
  'changed' | 'missing' | 'moved' | 'repeated' | 'forked' | 'unreadable' | 'policy' | 'certificate' | 'checkpoint';

export interface Finding {
  kind: FindingKind;
  /** Its record, and the last one if it covers several. Absent for a line that stands in no record's place. */
  seq?: number;
  last?: number;
  /** The hash of the policy that it is about. */
  policy?: string;
  file?: string;
  line?: number;
  /** A sentence that names records as `#1234`. It may quote users' text. */
  text: string;
  /** `2026-12-01.jsonl, line 3`, or empty for lines that are in no file. */
  place: string;
}

/**
 * `too-old`: its record is from before the start. `past-period`: it is from after the period that the files hold.
 * `not-held`: that record is another, or is not there.
 */
export type Holding = 'held' | 'not-held' | 'too-old' | 'past-period';

/** What a journal's signed checkpoint, or a period's receipt, shows. */
export interface Signature {
  /** `confirmed`: the reader's key signed it, and the journal holds the signed record. `other-key`: another key did. */
  state: 'confirmed' | 'unconfirmed' | 'other-key' | 'unchecked' | 'unsigned' | 'invalid' | 'not-held' | 'too-old';
  /** Whether the reader gave a key, and so asked for a signature. */
  required: boolean;
  key?: { text: string; fingerprint: string };
  /** The last record that is signed. */
  head?: Checkpoint;
  time?: string;
  /** The signed checkpoint's text. */
  note?: string;
  /** The first record that no earlier key had signed, if the files say. */
  from?: number;
  /** The lines of `journal/keys`. */
  keys: string[];
  /** Set for a period's zip. `first` is its first record, if the signature covers that. */
  period?: { first?: number };
  /** How many lines of `journal/versions` came after the checkpoint. */
  unsignedVersions?: number;
  /** Set if the root could not be worked out again, for want of the hashes that stand for removed records. */
  rootUnchecked?: boolean;
}

export interface CheckResult {
  /** `newer`: nothing is wrong but that a later release wrote some of it. */
  verdict: 'whole' | 'broken' | 'extract' | 'newer';
  /** How many lines are records from the start on, and the least and greatest number among them. */
  records: number;
  first: number;
  last: number;
  /** How many are from before the start. Gaps among those are no finding, so nothing links them to the rest. */
  early: number;
  /** From `chain.json` or the database, if there was one. */
  start?: number;
  started?: Chain['started'];
  head?: { seq: number; held: boolean };
  checkpoint?: { seq: number; state: Holding };
  /** The checkpoints that were given before, and are still checked. */
  remembered?: { seq: number; state: Holding }[];
  /** Absent if the journal is unsigned and no key was given. */
  signature?: Signature;
  /** How many of the texts that records name were found sound. Absent if there was no `policies/`. */
  policies?: number;
  proved: number;
  uncheckedSteps: number;
  /** Gaps between the records of a filtered download, which are no finding. */
  gaps: number;
  /** How many findings there are, and the first of them. */
  total: number;
  missing: number;
  findings: Finding[];
  findingsByDay: Map<string, number>;
  /** Each line that a finding names: the number that it gives itself, its hash's fingerprint, and which finding. */
  named?: { claimed: Float64Array; hash: Uint32Array; finding: Uint32Array };
}

/** The numbers from the journal's start to its end. With no records, `last` is the one before `first`. */
export function numbersOf({ start, first, last }: CheckResult): { first: number; last: number } {
  return { first: start ?? first, last: Math.max(last, (start ?? 1) - 1) };
}
