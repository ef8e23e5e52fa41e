import type { JournalRecord } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { type RunFigures, runsIn, RunTally } from '../../journal/runs/run-figures';
import type { IndexedChunk } from '../../journal/search/source';
import { readRows } from '../search/listing';
import { sharesOfSummaries } from '../search/shares';
import { eachSummary, type Match, wholeChunks } from '../search/summaries';

export interface RunRow extends RunFigures {
  /** The record with its first request or, with none, its first call. Absent if that line is damaged. */
  opening?: JournalRecord;
}

const runShares = sharesOfSummaries(runsIn);

/** The `most` runs with the newest matches, and the chunks that were read to find them. */
export async function newestRuns(matches: Match[], most: number, signal: AbortSignal) {
  const runs = new Set<string>();
  const chunks: IndexedChunk[] = [];
  for (const match of matches) {
    if (runs.size >= most) break;
    for (const run of runsIn(await match.chunk.summary(), match.rows).runs) runs.add(run);
    chunks.push(match.chunk);
    signal.throwIfAborted();
  }
  return { runs: [...runs].slice(0, most), chunks };
}

/** How many runs the matches are of, and how many matches belong to no run. */
export async function countRuns(matches: Match[], signal: AbortSignal) {
  const shares = await runShares(matches, undefined, signal);
  const withoutRun = shares.reduce((sum, share) => sum + share.withoutRun, 0);
  return { runs: new Set(shares.flatMap(({ runs }) => runs)).size, withoutRun };
}

/** A row for each of the runs, from their calls in `chunks`. It reads one line a run. */
export async function describeRuns(runs: string[], chunks: IndexedChunk[], signal: AbortSignal): Promise<RunRow[]> {
  const tally = new RunTally(new Set(runs));
  await eachSummary(wholeChunks(chunks), signal, (_, summary, index) => tally.add(summary, index));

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
