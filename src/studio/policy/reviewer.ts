import { type Remote, wrap } from 'comlink';
import type { Reviewer } from './review.worker';

let started: Remote<Reviewer> | undefined;

/** A policy may be a megabyte, so it is read and tested away from the typing. */
export function reviewer(): Remote<Reviewer> {
  return (started ??= wrap(new Worker(new URL('./review.worker.ts', import.meta.url), { type: 'module' })));
}
