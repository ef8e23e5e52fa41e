import { replayCsvHeader } from '../journal/replay-csv';
import { differing, pageOf } from '../policy/replay/listing';
import type { CountName, ReplayedCall, ReplayReport } from '../policy/replay/report';
import { type RuleCounts, stagesOf } from '../policy/replay/rule-counts';
import { textsFor } from '../policy/replay/policy-texts';
import type { Snapshot } from '../core/journal/source';
import { type Stage, withStage } from '../storage/indexeddb/staging';
import { joinedCsv } from './csv-parts';
import { inOrder, type JobControl, type Workers } from './runner';
import type { ApiOf } from './thread';
import { withWorkers } from './threads';
import { type JournalAt, onReplayThread } from './replay-thread';
import type { Replays, ReplayRequest } from './replay.worker';

/** About what a listed call takes in the CSV. */
const ROW_BYTES = 1000;

/** Rejects if the policy has an error. Keep the snapshot: the report's calls are read from it when they are wanted. */
export function replayJournal(
  journal: JournalAt,
  request: ReplayRequest,
  { signal, progress }: JobControl,
): Promise<Replays> {
  return onReplayThread(journal, signal, (worker, job) => {
    let running = true;
    return worker
      .replay(job, request, (done, total) => running && progress(done, total))
      .finally(() => (running = false));
  });
}

/** What each rule decides: of the newest calls, then of more, and last of all of them. Nothing if the text has an error. */
export async function* countRules(
  journal: JournalAt,
  text: string,
  { signal, wholeOnly }: { signal: AbortSignal; wholeOnly: boolean },
): AsyncGenerator<RuleCounts & { isWhole: boolean }> {
  for (const from of wholeOnly ? [0] : stagesOf(journal.snapshot.chunks.map(({ blob }) => blob.size))) {
    const counts = await onReplayThread(journal, signal, (worker, job) => worker.count(job, text, from));
    if (!counts) return;
    yield { ...counts, isWhole: from === 0 };
  }
}

async function withReaders<Result>(
  snapshot: Snapshot,
  report: ReplayReport,
  limits: { signal: AbortSignal; most: number },
  job: (workers: Workers<ApiOf<'replay-part'>>) => Promise<Result>,
): Promise<Result> {
  const texts = await textsFor(report.policy.text, snapshot.policies);
  const { policy, baseline, buckets, groups } = report;
  return withWorkers('replay-part', limits, async (workers) => {
    await Promise.all(workers.map((worker) => worker.beginReport({ policy, baseline, buckets, groups }, texts)));
    return job(workers);
  });
}

const linesOf = ({ chunks }: Snapshot, chunk: number) => chunks[chunk]?.blob ?? new Blob();

/** Up to `limit` of the calls that one count counted, in the journal's order, with their old and new explanations. */
export function replayedCalls(
  snapshot: Snapshot,
  report: ReplayReport,
  { count, offset, limit }: { count: CountName; offset: number; limit: number },
  signal: AbortSignal,
): Promise<ReplayedCall[]> {
  const page = [...pageOf(report, count, offset, limit)];
  return withReaders(snapshot, report, { signal, most: Math.ceil(page.length / 10) }, async (workers) => {
    const calls: ReplayedCall[][] = [];
    for await (const some of inOrder(workers, page, (worker, [chunk, listing]) =>
      worker.details(linesOf(snapshot, chunk), listing),
    ))
      calls.push(some);
    return calls.flat();
  });
}

/** A row for every call that differs. Release the stage once the CSV has been saved. */
export function replayCsv(
  snapshot: Snapshot,
  report: ReplayReport,
  { signal, progress }: JobControl,
): Promise<{ csv: Blob; stage: Stage }> {
  const listed = [...differing(report)];
  const rows = report.groups.reduce((sum, { count }) => sum + count, 0);
  return withStage(rows * ROW_BYTES, (stage) =>
    withReaders(snapshot, report, { signal, most: listed.length }, async (workers) => {
      const target = { header: replayCsvHeader(), stage, progress };
      const csv = await joinedCsv(target, workers, listed, (worker, [chunk, listing]) =>
        worker.writeCsv(linesOf(snapshot, chunk), listing),
      );
      return { csv, stage };
    }),
  );
}
