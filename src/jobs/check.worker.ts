import { ChainCheck, type ChainReading } from '../journal/check/chain-check';
import { checkChunk, type ChunkCheck } from '../journal/check/check-chunk';
import { rightDerived } from '../journal/check/check-derived';
import { type CheckedSegment, checkSegment, type SegmentCheck } from '../journal/check/check-segment';
import { loadShortHashes, webDigest } from '../journal/check/web-digest';
import type { Chunk, Origin } from '../core/journal/source';
import type { Evidence } from '../core/journal/verify';
import { derive } from '../journal/search/derive';
import { CHUNK_LIMIT } from '../storage/folder/chunks';
import { repairDerived, readDerived } from '../storage/indexeddb/derived';
import { withBytes } from '../storage/indexeddb/with-bytes';

let evidence: Evidence = {};
let earlier = new Map<string, CheckedSegment>();
let check = new ChainCheck(evidence);

/** Every worker scans. One of them also takes the scans in order and concludes. */
export const api = {
  begin(given: Evidence, segments: CheckedSegment[]) {
    void loadShortHashes();
    evidence = given;
    earlier = new Map(segments.map((segment) => [segment.lines, segment]));
    check = new ChainCheck(given);
  },

  /** A chunk with a `key` is a segment of this studio's own journal. */
  scan({ blob, key }: Chunk): Promise<SegmentCheck> {
    // A slice is a round trip to the browser's own process.
    const bounded = blob.size > CHUNK_LIMIT ? blob.slice(0, CHUNK_LIMIT) : blob;
    return withBytes(bounded, async (bytes) =>
      key === undefined || bounded !== blob
        ? { check: await checkChunk(bytes, evidence, webDigest) }
        : checkSegment(bytes, { evidence, digest: webDigest, time: new Date().toISOString(), earlier }),
    );
  },

  /** Mends a segment's summary and index. It is `rebuilt` if what was stored could have misled a reader. */
  async mend({ blob, day = '', key }: Chunk & { key: number }, earlierDigest?: string) {
    // One that cannot be read is made again.
    const stored = await readDerived(key).catch(() => ({}));
    const { derived, digest } = await rightDerived(stored, earlierDigest, () => withBytes(blob, derive));
    return { digest, rebuilt: await repairDerived(key, day, derived, stored) };
  },

  add: (scan: ChunkCheck, origin: Origin) => check.add(scan, origin),
  conclude(): ChainReading {
    const { everyFinding, ...reading } = check.conclude();
    return reading;
  },
};
