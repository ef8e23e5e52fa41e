import { hash } from 'node:crypto';
import type { Digest } from '../journal/check/check-chunk';
import type { HashBytes } from '../core/signing/tree';

export const nodeDigest: Digest = (bodies) => Promise.resolve(bodies.map((body) => hash('sha256', body)));

export const nodeHashBytes: HashBytes = (bytes) => hash('sha256', bytes, 'buffer');
