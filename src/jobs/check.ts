import type { CheckedSegment } from '../journal/check/check-segment';
import type { Checkpoint } from '../core/journal/chain';
import type { Snapshot } from '../core/journal/source';
import { beginCheck, type Given } from '../journal/evidence/signed-check';
import type { CheckResult } from '../journal/findings/result';
import type { Scan } from './check.worker';
import { inOrder, type JobControl } from './runner';
import { withWorkers } from './threads';
import { withRoot } from './sign';

export interface Checking {
  result: CheckResult;
  /** What came of each chunk, but for its check. */
  chunks: Omit<Scan, 'check'>[];
}

/** Hashes every record. The result comes from the lines alone, never from a summary or an earlier check. */
export async function checkJournal(
  snapshot: Snapshot,
  control: JobControl,
  checkpoint?: Checkpoint,
  given?: Omit<Given, 'checkpoint'>,
): Promise<CheckResult> {
  const chunks = snapshot.chunks.map(({ key, ...chunk }) => chunk);
  return (await checkChunks({ ...snapshot, chunks }, control, { ...given, checkpoint }, [])).result;
}

/** A chunk with a `key` also has its summary and index mended, and may be taken on the word of an `earlier` check. */
export async function checkChunks(
  snapshot: Snapshot,
  { signal, progress }: JobControl,
  given: Given,
  earlier: CheckedSegment[],
): Promise<Checking> {
  const check = await beginCheck(snapshot, snapshot.chunks, given);
  const total = snapshot.chunks.length;
  return withWorkers('check', { signal, most: total }, async (workers) => {
    const [merger] = workers;
    await Promise.all(workers.map((worker) => worker.begin(check.evidence, earlier)));
    const scans = inOrder(workers, snapshot.chunks, async (worker, chunk) => ({
      scan: await worker.scan(chunk),
      chunk,
    }));
    // A worker takes its messages in order, so the next scan need not wait for this one to be added.
    const added: Promise<void>[] = [];
    const chunks: Checking['chunks'] = [];
    for await (const { scan, chunk } of scans) {
      const [{ check, ...rest }, { day, file, line }] = [scan, chunk];
      chunks.push(rest);
      progress(added.push(merger.add(check, { day, file, line })), total);
    }
    await Promise.all(added);
    const { result, found } = await merger.conclude();
    return { result: await withRoot(check.conclude(result, found).result, snapshot, { signal, progress }), chunks };
  });
}
