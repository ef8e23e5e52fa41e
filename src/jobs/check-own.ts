// Check the chain, for this studio's own journal: the lines, and the summaries and indexes that the Log reads instead.
import type { CheckedSegment } from '../journal/check/check-segment';
import { messageOf } from '../core/call/wording';
import type { Snapshot } from '../core/journal/source';
import type { Given } from '../journal/evidence/signed-check';
import type { CheckResult } from '../journal/findings/result';
import { removeOrphans } from '../storage/indexeddb/derived';
import { CHECKED_SEGMENTS, readSetting, writeSetting } from '../storage/indexeddb/settings';
import { checkChunks, type Checking } from './check';
import type { JobControl } from './runner';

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

/** It reads every byte. Unless it is to be `full`, it does not parse a segment that an earlier check found sound. */
export async function checkOwnJournal(
  snapshot: Snapshot,
  control: JobControl,
  { full, ...given }: Given & { full: boolean },
): Promise<OwnCheck> {
  const summaries: OwnCheck['summaries'] = { compared: 0, rebuilt: [], removed: 0 };
  const run = async (earlier: CheckedSegment[]) => {
    const checking = await checkChunks(snapshot, control, given, earlier);
    summaries.compared = checking.chunks.filter(({ derived }) => derived).length;
    for (const [at, { derived }] of checking.chunks.entries()) {
      if (derived === 'rebuilt') summaries.rebuilt.push(snapshot.chunks[at]?.day ?? '');
      else if (typeof derived === 'object') summaries.failure = derived.failure;
    }
    return checking;
  };
  // An earlier check can only help to say "whole". A fault, or digests that cannot be used, take the full check.
  const quick = full
    ? undefined
    : await readEarlier()
        .then(run)
        .catch(() => undefined);
  const settled = quick && (quick.result.verdict === 'whole' || !reliedOn(quick));
  const checking = settled ? quick : await run([]);

  try {
    summaries.removed = await removeOrphans();
  } catch (error) {
    summaries.failure = messageOf(error);
  }
  const sound = checking.result.verdict === 'whole' ? checking.chunks.flatMap(({ checked }) => checked ?? []) : [];
  // With no room for them, the next check is only slower.
  await writeSetting(CHECKED_SEGMENTS, sound.length > 0 ? sound : undefined).catch(() => undefined);
  return { result: checking.result, relied: reliedOn(checking), summaries };
}

const readEarlier = async () => (await readSetting<CheckedSegment[]>(CHECKED_SEGMENTS)) ?? [];

function reliedOn({ chunks }: Checking): OwnCheck['relied'] {
  const segments = chunks.flatMap(({ checked, relied }) => (relied && checked) || []);
  const [since] = segments.map(({ time }) => time).sort();
  const records = segments.reduce((sum, { first, last }) => sum + last.seq - first.seq + 1, 0);
  return since === undefined ? undefined : { records, since };
}
