// `verifyJournal` on the browser's workers.
import type { Snapshot } from '../core/journal/source';
import { type Trust, verifyJournal } from '../core/journal/verify-journal';
import type { SnapshotReader } from '../core/keeping/journal-store';
import { type GrowTree, growTree } from '../core/signing/journal-tree';
import { readerOnThisThread, readingOf } from '../journal/check/chain-check';
import type { CheckedSegment, SegmentCheck } from '../journal/check/check-segment';
import { webDigest } from '../journal/check/web-digest';
import type { CheckResult } from '../journal/findings/result';
import { inOrder, type JobControl } from './runner';
import { withWorker, withWorkers } from './threads';

/** For a check that may take a stored segment on an `earlier` check's word. */
interface Segments {
  earlier: CheckedSegment[];
  /** It gains what came of each chunk. */
  scans: Omit<SegmentCheck, 'check'>[];
}

/** For a few chunks, which are read sooner than a worker starts, and for use inside a worker. */
export function readerHere({ signal, progress }: JobControl): SnapshotReader<CheckResult> {
  return readerOnThisThread(webDigest, (done, total) => {
    signal.throwIfAborted();
    progress(done, total);
  });
}

export function readerOnWorkers(control: JobControl, segments?: Segments): SnapshotReader<CheckResult> {
  const check: SnapshotReader<CheckResult>['check'] = ({ chunks }, evidence, each) =>
    withWorkers('check', { signal: control.signal, most: chunks.length }, async (workers) => {
      const [merger] = workers;
      await Promise.all(workers.map((worker) => worker.begin(evidence, segments?.earlier ?? [])));
      const scans = inOrder(workers, chunks, async (worker, { blob, day, file, line, key }) => ({
        scan: await worker.scan({ blob, key: segments && key }),
        origin: { day, file, line },
      }));
      // A worker takes its messages in order, so the next scan need not wait for this one to be added.
      const added: Promise<void>[] = [];
      for await (const { scan, origin } of scans) {
        const { check, ...rest } = scan;
        segments?.scans.push(rest);
        control.progress(added.push(merger.add({ ...check, hashes: [] }, origin)), chunks.length);
        await each(check);
      }
      await Promise.all(added);
      return readingOf(await merger.conclude());
    });
  let grow: GrowTree = growTree;
  return {
    growTree: (tree, hashes) => grow(tree, hashes),
    check(snapshot, evidence, each) {
      if (!evidence.wantsHashes) return check(snapshot, evidence, each);
      return withWorker('tree', control, (worker) => {
        grow = worker.grow;
        return check(snapshot, evidence, each);
      });
    },
  };
}

/** Hashes every record. The result comes from the lines alone, never from a summary or an earlier check. */
export async function checkJournal(snapshot: Snapshot, trust: Trust, control: JobControl): Promise<CheckResult> {
  return (await verifyJournal(snapshot, trust, readerOnWorkers(control))).explanation;
}
