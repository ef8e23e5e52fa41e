// Check the chain, for this studio's own journal: the lines, and the summaries and indexes that the Log reads instead.
import { messageOf } from '../core/call/wording';
import { StorageFull } from '../core/guard/store';
import type { Trust } from '../core/journal/verify-journal';
import { recordCheck, verifyOwn } from '../core/keeping/check';
import type { CheckedSegment } from '../journal/check/check-segment';
import type { CheckResult } from '../journal/findings/result';
import { removeOrphans } from '../storage/indexeddb/derived';
import { journalStore } from '../storage/indexeddb/journal-store';
import { OF_JOURNAL, readSetting, writeSetting } from '../storage/indexeddb/settings';
import { readerOnWorkers } from './check';
import type { Scan } from './check.worker';
import type { JobControl } from './runner';
import { signOwnJournal } from './sign';

/** Each is filed under the hash of its segment's bytes, so it holds for those bytes in any journal. */
const CHECKED_SEGMENTS = `${OF_JOURNAL}checkedSegments`;

export interface OwnCheck {
  result: CheckResult;
  /** How many records were only compared with an earlier check's digests, and when the oldest of those was made. */
  relied?: { records: number; since: string };
  /** How many segments had their summary and index compared with their lines. */
  summaries: {
    compared: number;
    /** The day of each that differed. */
    rebuilt: string[];
    /** How many were of segments that are gone. */
    removed: number;
    failure?: string;
  };
}

/** It reads every byte. With nothing in doubt and no `full`, it does not parse a segment that an earlier check found sound. */
export async function checkOwnJournal(
  { full, checkpoint, key }: Omit<Trust, 'remembered'> & { full: boolean },
  control: JobControl,
): Promise<OwnCheck> {
  // Signing would vouch for records that this check may be about to find fault with, so it is done only for a key.
  const snapshot = await (key ? signOwnJournal(control) : journalStore.snapshot());
  const summaries: OwnCheck['summaries'] = { compared: 0, rebuilt: [], removed: 0 };
  const run = async (earlier: CheckedSegment[] = []) => {
    const scans: Omit<Scan, 'check'>[] = [];
    const verification = await verifyOwn(snapshot, { checkpoint, key }, readerOnWorkers(control, { earlier, scans }));
    summaries.compared = scans.filter(({ derived }) => derived).length;
    for (const [at, { derived }] of scans.entries()) {
      if (derived === 'rebuilt') summaries.rebuilt.push(snapshot.chunks[at]?.day ?? '');
      else if (typeof derived === 'object') summaries.failure = derived.failure;
    }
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
  const damage = await recordCheck(journalStore, snapshot, verification, { checkpoint, now }).catch(
    (error: unknown) => {
      if (!(error instanceof StorageFull)) throw error;
      summaries.failure = `Nor could this result be kept. ${error.message}`;
    },
  );
  try {
    summaries.removed = await removeOrphans();
  } catch (error) {
    summaries.failure = messageOf(error);
  }
  const sound = verification.verdict === 'whole' ? scans.flatMap(({ checked }) => checked ?? []) : [];
  // With no room for them, the next check is only slower.
  await writeSetting(CHECKED_SEGMENTS, sound.length > 0 ? sound : undefined).catch(() => undefined);
  // Another tab's newer findings come before this check's "whole".
  if (damage && verification.verdict !== 'broken') return { result: damage.result as CheckResult, summaries };
  return { result: verification.explanation, relied: reliedOn(scans), summaries };
}

function reliedOn(scans: Omit<Scan, 'check'>[]): OwnCheck['relied'] {
  const segments = scans.flatMap(({ checked, relied }) => (relied && checked) || []);
  const [since] = segments.map(({ time }) => time).sort();
  const records = segments.reduce((sum, { first, last }) => sum + last.seq - first.seq + 1, 0);
  return since === undefined ? undefined : { records, since };
}
