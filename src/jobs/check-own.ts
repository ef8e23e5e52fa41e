// Check the chain, for this studio's own journal: the lines, and the summaries and indexes that the Log reads instead.
import { messageOf } from '../core/call/wording';
import { StorageFull } from '../core/guard/store';
import type { Chunk } from '../core/journal/source';
import type { Trust } from '../core/journal/verify-journal';
import { recordCheck, verifyOwn } from '../core/keeping/check';
import type { CheckedSegment, SegmentCheck } from '../journal/check/check-segment';
import type { CheckResult } from '../journal/findings/result';
import { CHUNK_LIMIT } from '../storage/folder/chunks';
import { removeOrphans } from '../storage/indexeddb/derived';
import { journalStore } from '../storage/indexeddb/journal-store';
import { OF_JOURNAL, readSetting, writeSetting } from '../storage/indexeddb/settings';
import { readerOnWorkers } from './check';
import { inOrder, type JobControl, type Workers } from './runner';
import { signOwnJournal } from './sign';
import type { ApiOf } from './thread';
import { withWorkers } from './threads';

/** Each is filed under the hash of its segment's bytes, so it holds for those bytes in any journal. */
const CHECKED_SEGMENTS = `${OF_JOURNAL}checkedSegments`;

export interface OwnCheck {
  result: CheckResult;
  /** How many records were only compared with an earlier check's digests, and when the oldest of those was made. */
  relied?: { records: number; since: string };
  /** Why a reload will not show this result. */
  notKept?: string;
}

/** How far the summaries and indexes have been held against the lines. */
export interface Summaries {
  /** How many segments have been compared, of how many. */
  compared: number;
  segments: number;
  finished: boolean;
  /** The day of each that differed. */
  rebuilt: string[];
  /** How many were of segments that are gone. */
  removed: number;
  failure?: string;
}

/** The verdict does not rest on summaries, so they are compared after it. `tell` hears of each step. */
type CompareSummaries = (signal: AbortSignal, tell: (summaries: Summaries) => void) => Promise<void>;

type Scan = Omit<SegmentCheck, 'check'>;

/** It reads every byte. With nothing in doubt and no `full`, it does not parse a segment that an earlier check found sound. */
export async function checkOwnJournal(
  { full, checkpoint, key }: Omit<Trust, 'remembered'> & { full: boolean },
  control: JobControl,
): Promise<OwnCheck & { compareSummaries: CompareSummaries }> {
  // Signing would vouch for records that this check may be about to find fault with, so it is done only for a key.
  const snapshot = await (key ? signOwnJournal(control) : journalStore.snapshot());
  const run = async (earlier: CheckedSegment[] = []) => {
    const scans: Scan[] = [];
    const verification = await verifyOwn(snapshot, { checkpoint, key }, readerOnWorkers(control, { earlier, scans }));
    return { verification, scans };
  };
  // An earlier check can only help to say "whole". A fault, or digests that cannot be used, take the full check.
  const inDoubt = Boolean(checkpoint ?? key ?? snapshot.notes.checkpoints?.[0] ?? snapshot.notes.damage);
  const quick =
    full || inDoubt
      ? undefined
      : await readSetting<CheckedSegment[]>(CHECKED_SEGMENTS)
          .then(run)
          .catch(() => undefined);
  const settled = quick && (quick.verification.verdict === 'whole' || !reliedOn(quick.scans));
  const { verification, scans } = settled ? quick : await run();
  control.signal.throwIfAborted();

  const now = new Date().toISOString();
  let notKept: string | undefined;
  const damage = await recordCheck(journalStore, snapshot, verification, { checkpoint, now }).catch(
    (error: unknown) => {
      if (!(error instanceof StorageFull)) throw error;
      notKept = `This result could not be kept. ${error.message}`;
    },
  );
  const sound = verification.verdict === 'whole' ? scans.flatMap(({ checked }) => checked ?? []) : [];
  // With no room for them, the next check is only slower.
  const keepDigests = () => writeSetting(CHECKED_SEGMENTS, sound.length > 0 ? sound : undefined).catch(() => undefined);
  await keepDigests();
  const compareSummaries: CompareSummaries = async (signal, tell) => {
    const summaries = await mendSegments(snapshot.chunks, scans, signal, tell);
    await keepDigests();
    tell(summaries);
  };
  // Another tab's newer findings come before this check's "whole".
  if (damage && verification.verdict !== 'broken') return { result: damage.result as CheckResult, compareSummaries };
  return { result: verification.explanation, relied: reliedOn(scans), notKept, compareSummaries };
}

/** Each sound segment among the `scans` gains the digest of its summary and index. Rejects only if it is cancelled. */
async function mendSegments(
  chunks: Chunk[],
  scans: Scan[],
  signal: AbortSignal,
  tell: (summaries: Summaries) => void,
): Promise<Summaries> {
  const segments = chunks.flatMap(({ blob, day, key }, at) =>
    key === undefined || blob.size > CHUNK_LIMIT ? [] : { chunk: { blob, day, key }, checked: scans[at]?.checked },
  );
  const summaries: Summaries = { compared: 0, segments: segments.length, finished: false, rebuilt: [], removed: 0 };
  const fail = (error: unknown) => void (summaries.failure = messageOf(error));
  const mendAll = async (workers: Workers<ApiOf<'check'>>) => {
    const mend = (worker: Workers<ApiOf<'check'>>[0], { chunk, checked }: (typeof segments)[number]) =>
      worker.mend(chunk, checked?.derived).then(({ digest, rebuilt }) => {
        if (checked) checked.derived = digest;
        return rebuilt ? [chunk.day ?? ''] : [];
      }, fail);
    for await (const days of inOrder(workers, segments, mend)) {
      summaries.compared++;
      summaries.rebuilt.push(...(days ?? []));
      tell({ ...summaries });
    }
  };
  tell({ ...summaries });
  if (segments.length > 0) await withWorkers('check', { signal, most: segments.length }, mendAll).catch(fail);
  signal.throwIfAborted();
  summaries.removed = (await removeOrphans().catch(fail)) ?? 0;
  return { ...summaries, finished: true };
}

function reliedOn(scans: Scan[]): OwnCheck['relied'] {
  const segments = scans.flatMap(({ checked, relied }) => (relied && checked) || []);
  const [since] = segments.map(({ time }) => time).sort();
  const records = segments.reduce((sum, { first, last }) => sum + last.seq - first.seq + 1, 0);
  return since === undefined ? undefined : { records, since };
}
