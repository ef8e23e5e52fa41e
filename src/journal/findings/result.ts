import type { Chain } from '../../core/journal/chain';
import type { Span } from '../../core/journal/state';
import type { Verification } from '../../core/journal/verify-journal';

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

/** What the lines show by themselves, with where and how they are broken. */
export interface ChainResult {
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
  period?: true;
  head?: { seq: number; held: boolean };
  checkpoint?: Verification['checkpoint'];
  /** How many of the texts that records name were found sound. Absent if there was no `policies/`. */
  policies?: number;
  proved: number;
  uncheckedSteps: number;
  /** Gaps between the records of a filtered download, which are no finding. */
  gaps: number;
  /** How many findings there are, and the first of them. */
  total: number;
  missing: number;
  /** The records whose contents a finding puts in doubt. */
  changed: Span[];
  findings: Finding[];
  /** Each line that a finding names: the number that it gives itself, its hash's fingerprint, and which finding. */
  named?: { claimed: Float64Array; hash: Uint32Array; finding: Uint32Array };
}

/** A journal's verdict, and its explanation. */
export type CheckResult = ChainResult & Omit<Verification, keyof ChainResult | 'objections'>;

/** The numbers from the journal's start to its end. With no records, `last` is the one before `first`. */
export function numbersOf({ start, first, last }: ChainResult): { first: number; last: number } {
  return { first: start ?? first, last: Math.max(last, (start ?? 1) - 1) };
}
