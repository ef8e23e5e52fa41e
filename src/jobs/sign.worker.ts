import { withTreeLock } from '../storage/indexeddb/locks';
import { catchUp } from '../storage/indexeddb/signing';
import type { Progress } from './runner';

export const api = {
  /** The tree is stored, and is not sent back. */
  async catchUp(progress: Progress) {
    await withTreeLock(() => catchUp(progress));
  },
};
