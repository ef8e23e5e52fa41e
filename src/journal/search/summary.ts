import { isObject } from '../../core/call/json';
import { linesIn, parseRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { isErrorAnswer } from '../../policy/error-answers';
import { requestsIn } from '../requests';
import { unusualFolds } from './letter-case';
import { type Column, COLUMNS, entriesOf, timeOf, valuesIn } from './summary-columns';
import { type OperationPaths, PathTally } from './summary-paths';

/** A stored summary of another version is made again from its lines. */
export const SUMMARY_VERSION = 7;

/**
 * What a filter needs to know of a chunk, without reading them. A row is a readable record, in the lines' order.
 * It is a few typed arrays and strings, so that a thousand of them come out of IndexedDB quickly.
 */
export interface Summary {
  version: number;
  count: number;
  /** The size of the bytes that it describes. */
  size: number;
  /** Lines that are neither blank nor a record. */
  unreadable: number;
  /** The least and greatest `seq`, or 0 when there are no rows. */
  first: number;
  last: number;
  seqs: Float64Array;
  /** Each call's time, in milliseconds. */
  times: Float64Array;
  /** Row r is the bytes from `offsets[2r]` up to `offsets[2r + 1]`, without its LF. */
  offsets: Uint32Array;
  /** The rows whose text a search of the bytes could miss: with a `\u` or `\/` escape, or an accent that stands alone. */
  escaped: number[];
  /** Those that it could miss only if it overlaps a fold, as `ss` for a row with `ß`. */
  unusual: [fold: string, rows: number[]][];
  /** The rows that list a request. */
  requests: number[];
  /** For each row with a verdict: the row, and then how many milliseconds it waited. */
  waits: number[];
  /** Each column's distinct entries. */
  entries: Record<Column, string[]>;
  /** Column after column, each row's entry: 0 for none, else its place in `entries` plus 1. */
  codes: Uint16Array | Uint32Array;
  runs: string[];
  operations: string[];
  /** Whether a live call has its agent's own id for it, by which an import would know it. */
  hasCallIds: boolean;
  /** JSON, parsed only by those who need it: see `importedIds` and `argumentPaths`. */
  ids: string;
  paths: string;
}

export function summarize(bytes: Uint8Array): Summary {
  const summarizer = new Summarizer(bytes.length);
  for (const { start, end, text } of linesIn(bytes)) summarizer.add(parseRecord(text), text, start, end);
  return summarizer.result();
}

/** Takes the lines of a chunk that are not blank, in order. */
export class Summarizer {
  readonly #columns = COLUMNS.map((name) => ({ name, known: new Map<string, number>(), codes: [] as number[] }));
  readonly #tallies = new Map<string, PathTally>();
  readonly #seqs: number[] = [];
  readonly #times: number[] = [];
  readonly #offsets: number[] = [];
  readonly #escaped: number[] = [];
  readonly #unusual = new Map<string, number[]>();
  readonly #requests: number[] = [];
  readonly #waits: number[] = [];
  readonly #ids: string[] = [];
  #unreadable = 0;
  #hasCallIds = false;

  constructor(readonly size: number) {}

  add(record: JournalRecord | undefined, text: string, start: number, end: number): void {
    if (!record) {
      this.#unreadable++;
      return;
    }
    const row = this.#seqs.length;
    const folds = text.length === end - start ? [] : unusualFolds(text);
    if (!folds || text.includes('\\u') || text.includes('\\/')) this.#escaped.push(row);
    else for (const fold of folds) ensure(this.#unusual, fold, (): number[] => []).push(row);
    this.#seqs.push(record.seq);
    this.#times.push(timeOf(record));
    this.#offsets.push(start, end);
    if (record.imported && typeof record.id === 'string') this.#ids.push(record.id);
    if (!record.imported && record.action.labels?.call !== undefined) this.#hasCallIds = true;
    if (requestsIn(record).length > 0) this.#requests.push(row);
    if (typeof record.person?.ms === 'number') this.#waits.push(row, record.person.ms);

    const entries = entriesOf(record);
    for (const { name, known, codes } of this.#columns) {
      const entry = entries[name];
      let code = entry === undefined ? 0 : known.get(entry);
      if (code === undefined) known.set(entry ?? '', (code = known.size + 1));
      codes.push(code);
    }
    const tally = ensure(this.#tallies, record.action.operation, () => new PathTally());
    tally.add(record.action.arguments, record.person?.arguments);
    if (isErrorAnswer(record.outcome)) tally.noteErrorAnswer();
  }

  result(): Summary {
    const [columns, seqs] = [this.#columns, this.#seqs];
    const count = seqs.length;
    const codes = new (count <= 0xffff ? Uint16Array : Uint32Array)(count * columns.length);
    columns.forEach((column, index) => codes.set(column.codes, index * count));
    const entries = Object.fromEntries(
      columns.map(({ name, known }) => [name, [...known.keys()]]),
    ) as Summary['entries'];
    return {
      version: SUMMARY_VERSION,
      count,
      size: this.size,
      unreadable: this.#unreadable,
      first: seqs.reduce((least, seq) => Math.min(least, seq), seqs[0] ?? 0),
      last: seqs.reduce((greatest, seq) => Math.max(greatest, seq), seqs[0] ?? 0),
      seqs: new Float64Array(seqs),
      times: new Float64Array(this.#times),
      offsets: new Uint32Array(this.#offsets),
      escaped: this.#escaped,
      unusual: [...this.#unusual],
      requests: this.#requests,
      waits: this.#waits,
      entries,
      codes,
      runs: entries.run,
      operations: entries.operation,
      hasCallIds: this.#hasCallIds,
      ids: JSON.stringify(this.#ids),
      paths: JSON.stringify(Array.from(this.#tallies, ([operation, tally]) => tally.result(operation))),
    };
  }
}

/** One column's code for each row. */
export function codesOf({ codes, count }: Summary, column: Column): Summary['codes'] {
  const start = COLUMNS.indexOf(column) * count;
  return codes.subarray(start, start + count);
}

/** Gives each row's values in a column, which are worked out once for each distinct entry. */
export function columnReader(summary: Summary, column: Column): (row: number) => string[] {
  const values = [undefined, ...summary.entries[column]].map((entry) => valuesIn(column, entry));
  const codes = codesOf(summary, column);
  return (row) => values[codes[row] ?? 0] ?? [];
}

export function importedIds(summary: Summary): Iterable<string> {
  return JSON.parse(summary.ids) as string[];
}

export function argumentPaths(summary: Summary): OperationPaths[] {
  return JSON.parse(summary.paths) as OperationPaths[];
}

/** Either may be anything at all, as an edited summary can be. */
export function sameSummary(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (isList(a) && isList(b)) {
    if (a.length !== b.length || a.constructor !== b.constructor) return false;
    for (let index = 0; index < a.length; index++) {
      if (a[index] !== b[index] && !sameSummary(a[index], b[index])) return false;
    }
    return true;
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameSummary(a[key], b[key]));
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
