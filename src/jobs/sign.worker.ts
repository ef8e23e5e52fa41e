import { expose } from 'comlink';
import { withTreeLock } from '../storage/indexeddb/locks';
import { catchUp } from '../storage/indexeddb/signing';
import type { JobControl } from './pool';

const api = {
  /** The tree is stored, and is not sent back. */
  async catchUp(progress: JobControl['progress']) {
    await withTreeLock(() => catchUp(progress));
  },
};

export type SignWorker = typeof api;
expose(api);
