import { expose } from 'comlink';
import { ChainCheck } from '../journal/check/check';
import type { Origin } from '../journal/check/result';
import { type Evidence, type Scan, scanLines, type Tools } from '../journal/check/scan';
import { webPlatform } from '../journal/check/web-platform';
import { RUN_LIMIT } from '../journal/jsonl';
import { checkProofsByText } from '../policy/certificate/by-text';
import { withBytes } from '../storage/with-bytes';

const tools: Tools = { ...webPlatform, checkProofs: checkProofsByText };

let evidence: Evidence = {};
let check = new ChainCheck(evidence);

/** Every worker scans. One of them also takes the scans in order and concludes. */
const api = {
  begin(given: Evidence) {
    evidence = given;
    check = new ChainCheck(given);
  },
  scan(blob: Blob) {
    // A slice is a round trip to the browser's own process.
    const bounded = blob.size > RUN_LIMIT ? blob.slice(0, RUN_LIMIT) : blob;
    return withBytes(bounded, (bytes) => scanLines(bytes, evidence, tools));
  },
  add: (scan: Scan, origin: Origin) => check.add(scan, origin),
  conclude: () => check.conclude().result,
};

export type CheckWorker = typeof api;
expose(api);
