import { ChainCheck, type ChainReading } from '../journal/check/chain-check';
import { checkChunk, type ChunkCheck } from '../journal/check/check-chunk';
import { type CheckedSegment, checkSegment } from '../journal/check/check-segment';
import { webDigest } from '../journal/check/web-digest';
import { messageOf } from '../core/call/wording';
import type { Chunk, Origin } from '../core/journal/source';
import type { Evidence } from '../core/journal/verify';
import type { Derived } from '../journal/search/derive';
import { CHUNK_LIMIT } from '../storage/folder/chunks';
import { repairDerived, readDerived } from '../storage/indexeddb/derived';
import { withBytes } from '../storage/indexeddb/with-bytes';

export interface Scan {
  check: ChunkCheck;
  /** The rest is only for a segment of this studio's own journal. */
  checked?: CheckedSegment;
  relied?: boolean;
  /** Its summary and index, against its lines. */
  derived?: 'matched' | 'rebuilt' | { failure: string };
}

let evidence: Evidence = {};
let earlier = new Map<string, CheckedSegment>();
let check = new ChainCheck(evidence);

/** Every worker scans. One of them also takes the scans in order and concludes. */
export const api = {
  begin(given: Evidence, segments: CheckedSegment[]) {
    evidence = given;
    earlier = new Map(segments.map((segment) => [segment.lines, segment]));
    check = new ChainCheck(given);
  },

  async scan({ blob, day = '', key }: Chunk): Promise<Scan> {
    if (key === undefined || blob.size > CHUNK_LIMIT) {
      // A slice is a round trip to the browser's own process.
      const bounded = blob.size > CHUNK_LIMIT ? blob.slice(0, CHUNK_LIMIT) : blob;
      return { check: await withBytes(bounded, (bytes) => checkChunk(bytes, evidence, webDigest)) };
    }
    // The verdict does not rest on these, so one that cannot be read is made again.
    const stored = readDerived(key).catch(() => ({}));
    const given = { evidence, digest: webDigest, time: new Date().toISOString(), earlier };
    const { derived, ...scan } = await withBytes(blob, async (bytes) => checkSegment(bytes, await stored, given));
    const mended = await repairDerived(key, day, derived ?? ((await stored) as Derived), await stored).then(
      (misled): Scan['derived'] => (misled ? 'rebuilt' : 'matched'),
      (error: unknown) => ({ failure: messageOf(error) }),
    );
    return { ...scan, derived: mended };
  },

  add: (scan: ChunkCheck, origin: Origin) => check.add(scan, origin),
  conclude(): ChainReading {
    const { everyFinding, ...reading } = check.conclude();
    return reading;
  },
};
