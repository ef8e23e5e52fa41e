import type { JournalRecord } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { type RunFigures, runsIn, RunTally } from '../../journal/runs/run-figures';
import type { IndexedChunk } from '../../journal/search/source';
import type { Summary } from '../../journal/search/summary';
import { readRows } from '../search/listing';
import type { Match } from '../search/search';
import { eachSummary } from '../search/summaries';

export interface RunRow extends RunFigures {
  /** The record with its first request or, with none, its first call. Absent if that line is damaged. */
  opening?: JournalRecord;
}

export interface RunCount {
  runs: number;
  /** Calls that belong to no run. */
  withoutRun: number;
}

const shares = new WeakMap<Match, ReturnType<typeof runsIn>>();

function shareOf(match: Match, summary: Summary): ReturnType<typeof runsIn> {
  const share = shares.get(match) ?? runsIn(summary, match.rows);
  shares.set(match, share);
  return share;
}

/** The `most` runs with the newest matches, and the chunks that were read to find them. */
export async function newestRuns(matches: Match[], most: number, signal: AbortSignal) {
  const runs = new Set<string>();
  const chunks: IndexedChunk[] = [];
  for (const match of matches) {
    if (runs.size >= most) break;
    for (const run of shareOf(match, await match.chunk.summary()).runs) runs.add(run);
    chunks.push(match.chunk);
    signal.throwIfAborted();
  }
  return { runs: [...runs].slice(0, most), chunks };
}

export async function countRuns(matches: Match[], signal: AbortSignal): Promise<RunCount> {
  const runs = new Set<string>();
  let withoutRun = 0;
  await eachSummary(matches, signal, (match, summary) => {
    const share = shareOf(match, summary);
    for (const run of share.runs) runs.add(run);
    withoutRun += share.withoutRun;
  });
  return { runs: runs.size, withoutRun };
}

/** A row for each of the runs, from their calls in `chunks`. It reads one line a run. */
export async function describeRuns(runs: string[], chunks: IndexedChunk[], signal: AbortSignal): Promise<RunRow[]> {
  const tally = new RunTally(new Set(runs));
  const items = chunks.map((chunk) => ({ chunk }));
  await eachSummary(items, signal, (_, summary, index) => tally.add(summary, index));

  const figures = runs.flatMap((run) => tally.figures.get(run) ?? []);
  const rowsByChunk = new Map<IndexedChunk | undefined, number[]>();
  for (const { firstRequest, firstCall } of figures) {
    const call = firstRequest ?? firstCall;
    if (call) ensure(rowsByChunk, chunks[call.chunk], (): number[] => []).push(call.row);
  }
  const entries = await Promise.all(
    Array.from(rowsByChunk, async ([chunk, rows]) => (chunk ? readRows(chunk, rows) : [])),
  );
  const records = new Map(entries.flat().map(([, { record }]) => [record?.action.run, record]));
  return figures.map((each) => ({ ...each, opening: records.get(each.run) }));
}
