// The check of one stored segment, which may take it on the word of an earlier check of the same bytes.
import { type Bytes, sha256 } from '../../core/call/sha256';
import type { Evidence } from '../../core/journal/verify';
import { checkChunk, type ChunkCheck, type Digest } from './check-chunk';
import { checkAgain, type SoundChunk, soundChunk } from './sound-chunk';

/** Raise it when the check gets stricter, so that nothing older is relied on. */
const CHECK_VERSION = 3;

/** What a full check leaves of a sound segment. Whoever can edit the lines can edit this too. */
export interface CheckedSegment extends SoundChunk {
  /** The check's version, and the SHA-256 of the segment's bytes. */
  lines: string;
  /** The digest of its summary and index, once they have been held against those bytes. */
  derived?: string;
  /** When its records were checked one by one. */
  time: string;
}

export interface SegmentCheck {
  check: ChunkCheck;
  /** Absent if the segment is not sound. */
  checked?: CheckedSegment;
  /** Whether it was taken on the word of the `earlier` check. */
  relied?: boolean;
}

interface Given {
  evidence: Evidence;
  digest: Digest;
  time: string;
  /** By their `lines`. */
  earlier: Map<string, CheckedSegment>;
}

/** Hashes every byte, whatever it relies on. */
export async function checkSegment(bytes: Bytes, { evidence, digest, time, earlier }: Given): Promise<SegmentCheck> {
  const lines = `${CHECK_VERSION} ${await sha256(bytes)}`;
  const known = earlier.get(lines);
  const again = known && checkAgain(known, evidence);
  if (again) return { check: again, checked: known, relied: true };

  const check = await checkChunk(bytes, evidence, digest);
  const sound = soundChunk(check, evidence);
  return { check, checked: sound && { ...sound, lines, time }, relied: false };
}
