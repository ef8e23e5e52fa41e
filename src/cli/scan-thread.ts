import type { Bytes } from '../core/call/sha256';
import type { Evidence } from '../core/journal/verify';
import { offer } from '../jobs/node-threads';
import { checkChunk } from '../journal/check/check-chunk';
import { nodeDigest } from './node-digest';

let evidence: Evidence = {};

const api = {
  begin: (given: Evidence) => void (evidence = given),
  check: (bytes: Bytes) => checkChunk(bytes, evidence, nodeDigest),
};

export type ScanApi = typeof api;
offer(api);
