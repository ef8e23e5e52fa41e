import type { JournalRecord } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { examine, type Review, reviewOf } from '../../journal/runs/review';
import { inOrderMade } from '../../journal/runs/story';
import type { IndexedChunk } from '../../journal/search/source';
import { codesOf } from '../../journal/search/summary';
import { nextTask } from '../next-task';
import type { JobControl } from '../runner';
import { readRows } from '../search/listing';
import { type Search, searchForRun } from '../search/search';
import { eachSummary, type Match } from '../search/summaries';

const SLICE_MS = 20;

export interface RunRecords {
  /** In the order in which they were made. */
  records: JournalRecord[];
  /** How many the run has. It is more than were read, if it is very long or some lines are damaged. */
  calls: number;
}

/** Reads one run. When the journal grows, only the chunks that changed are read again. */
export class RunReader {
  readonly #search: Search;
  readonly #read = new WeakMap<Match, JournalRecord[]>();
  /** The tail is a new chunk after each call. Its records stay the same objects, so that they are examined once. */
  readonly #byLine = new Map<string, JournalRecord>();

  constructor(run: string) {
    this.#search = searchForRun(run);
  }

  /** It stops at the chunk that brings it to `most` calls, having begun with the chunks nearest to record `near`. */
  async read(chunks: IndexedChunk[], most: number, near: number | undefined, control: JobControl): Promise<RunRecords> {
    const matches = await this.#search.run(chunks, control);
    const away = ({ chunk }: Match) => (near === undefined ? 0 : Math.max(0, chunk.first - near, near - chunk.last));
    let calls = 0;
    const nearest = matches
      .toSorted((a, b) => away(a) - away(b))
      .filter(({ rows }) => (calls += rows.length) - rows.length < most);
    const records = await Promise.all(nearest.map((match) => this.#recordsOf(match)));
    return { records: inOrderMade(records.flat()), calls };
  }

  async #recordsOf(match: Match): Promise<JournalRecord[]> {
    const records =
      this.#read.get(match) ??
      (await readRows(match.chunk, [...match.rows])).flatMap(([, { record, line }]) =>
        record ? ensure(this.#byLine, line, () => record) : [],
      );
    this.#read.set(match, records);
    return records;
  }
}

/** The numbers of the run's records that are among `matches`. */
export async function matchesInRun(run: string, matches: Match[], signal: AbortSignal): Promise<Set<number>> {
  const seqs = new Set<number>();
  await eachSummary(matches, signal, ({ rows }, summary) => {
    const code = summary.entries.run.indexOf(run) + 1;
    const codes = codesOf(summary, 'run');
    if (code > 0) for (const row of rows) if (codes[row] === code) seqs.add(summary.seqs[row] ?? 0);
  });
  return seqs;
}

/** Reading thousands of commands takes a while, so the page draws in between. */
export async function reviewRun(records: JournalRecord[], { signal }: JobControl): Promise<Review> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const record of records) {
    examine(record);
    if (performance.now() < sliceEnd) continue;
    await nextTask();
    signal.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return reviewOf(records);
}
