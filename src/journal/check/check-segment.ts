// The check of one stored segment, together with the summary and index that the Log reads in its place.
import { isObject } from '../../core/call/json';
import { type Bytes, sha256 } from '../../core/call/sha256';
import type { Evidence } from '../../core/journal/verify';
import { derive, type Derived, Deriver } from '../search/derive';
import { checkChunk, type ChunkCheck, type Digest } from './check-chunk';
import { checkAgain, type SoundChunk, soundChunk } from './sound-chunk';

/** Raise it when the check gets stricter or what is derived changes, so that nothing older is relied on. */
const CHECK_VERSION = 2;

/** What a full check leaves of a sound segment. Whoever can edit the lines can edit this too. */
export interface CheckedSegment extends SoundChunk {
  /** The SHA-256 of its bytes, and that of its summary and index. */
  lines: string;
  derived: string;
  /** When its records were checked one by one. */
  time: string;
}

export interface SegmentCheck {
  check: ChunkCheck;
  /** Absent if the segment is not sound. */
  checked?: CheckedSegment;
  /** Whether it was taken on the word of the `earlier` check. */
  relied: boolean;
  /** As the lines give it, if what is stored differs. */
  derived?: Derived;
}

interface Given {
  evidence: Evidence;
  digest: Digest;
  time: string;
  /** By their `lines`. */
  earlier: Map<string, CheckedSegment>;
}

/** Hashes every byte, and parses each line at most once. `stored` may be anything at all. */
export async function checkSegment(
  bytes: Bytes,
  stored: Partial<Derived>,
  { evidence, digest, time, earlier }: Given,
): Promise<SegmentCheck> {
  const [lines, ofStored] = await Promise.all([sha256(bytes), digestOfDerived(stored)]);
  const known = earlier.get(lines);
  const again = known && checkAgain(known, evidence);
  if (again && known.derived === ofStored) return { check: again, checked: known, relied: true };

  const deriver = new Deriver(bytes.length);
  let taken = 0;
  const check = await checkChunk(bytes, evidence, digest, (record, text, start, end) => {
    deriver.add(record, text, start, end);
    taken += end - start + 1;
  });
  const derived = taken === bytes.length ? deriver.result() : derive(bytes);
  const sound = soundChunk(check, evidence);
  const ofDerived = await digestOfDerived(derived);
  const checked = sound && { ...sound, lines, derived: ofDerived, time };
  return { check, checked, relied: false, derived: ofDerived === ofStored ? undefined : derived };
}

/** Typed arrays are hashed as bytes, since they would take long to spell. */
async function digestOfDerived({ summary, index }: Partial<Derived>): Promise<string> {
  const arrays: Promise<string>[] = [];
  const spell = (value: unknown): unknown => {
    if (ArrayBuffer.isView(value)) {
      arrays.push(sha256(new Uint8Array(value.buffer as ArrayBuffer, value.byteOffset, value.byteLength)));
      return { typed: value.constructor.name };
    }
    if (Array.isArray(value)) return value.every((item) => typeof item === 'string') ? value : value.map(spell);
    return isObject(value) ? { members: spell(Object.entries(value)) } : value;
  };
  try {
    return await sha256(JSON.stringify([CHECK_VERSION, spell([summary, index]), await Promise.all(arrays)]));
  } catch {
    // What was stored has a cycle or a BigInt, and so is not what was derived.
    return '';
  }
}
