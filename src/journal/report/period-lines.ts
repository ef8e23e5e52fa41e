import { counted, formatNumber } from '../../core/call/wording';
import type { Line } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';

interface End {
  record: JournalRecord;
  chunk: number;
  /** Where the first record's line begins, or where the last one's ends, past its LF. */
  offset: number;
}

/**
 * The unbroken stretch of a journal from a period's first record to its last, whatever their agents. It can hold calls
 * from outside the period, since records are in the order that calls ended or were imported.
 */
export interface Stretch {
  first: End;
  last: End;
  records: number;
  /** The hashes of the policies that its records name. */
  policies: string[];
}

/** Finds a period's stretch, from every record of the journal in order. */
export class PeriodLines {
  stretch?: Stretch;
  #records = 0;
  readonly #policies = new Set<string>();

  add(record: JournalRecord, chunk: number, { start, end }: Line, inPeriod: boolean): void {
    if (!inPeriod && !this.stretch) return;
    this.#records++;
    this.#policies.add(record.policy.hash);
    if (!inPeriod) return;
    const { first = { record, chunk, offset: start }, policies = [] } = this.stretch ?? {};
    this.stretch = {
      first,
      last: { record, chunk, offset: end + 1 },
      records: this.#records,
      policies: policies.length === this.#policies.size ? policies : [...this.#policies],
    };
  }
}

/** Which bytes of a chunk are in the stretch, as `slice` takes them. Undefined if none are. */
export function bytesWithin({ first, last }: Stretch, chunk: number): [start: number, end?: number] | undefined {
  if (chunk < first.chunk || chunk > last.chunk) return undefined;
  return [chunk === first.chunk ? first.offset : 0, chunk === last.chunk ? last.offset : undefined];
}

export function policiesWithin({ policies }: Stretch, texts?: Map<string, string>): Map<string, string> | undefined {
  return texts && new Map([...texts].filter(([hash]) => policies.includes(hash)));
}

/** `okay-guard-period-12-340.zip` */
export const periodZipName = ({ first, last }: Stretch): string =>
  `okay-guard-period-${first.record.seq}-${last.record.seq}.zip`;

/** What the zip gives away. `calls` is how many of its records the report covers. */
export function aboutPeriodZip({ records }: Stretch, calls: number, signed: boolean): string {
  return [
    `The zip holds ${counted(records, 'record')} in full, with arguments and answers, and their policies.`,
    records > calls &&
      `It includes ${formatNumber(records - calls)} of other agents or other times, since it would not verify with one left out.`,
    !signed && 'This journal has no signed checkpoint, so the zip has no receipt.',
  ]
    .filter(Boolean)
    .join(' ');
}
