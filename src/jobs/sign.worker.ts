import { StorageFull } from '../core/guard/store';
import { Outdated } from '../core/journal/state';
import { caughtUp, storeTree } from '../core/keeping/sign';
import { readerOnThisThread } from '../journal/check/chain-check';
import { webDigest } from '../journal/check/web-digest';
import { yieldingToCalls } from '../storage/indexeddb/yield-to-calls';
import { journalStore } from '../storage/indexeddb/journal-store';
import type { Progress } from './runner';

export const api = {
  /** The tree is stored, and is not sent back. If it cannot be, whoever signs next grows it again. */
  async catchUp(progress: Progress) {
    const snapshot = await journalStore.snapshot();
    // Each chunk is read twice: to verify it, and to add it.
    let steps = 0;
    const step = (_: number, chunks: number) => {
      progress(steps++, 2 * chunks);
      return yieldingToCalls(() => Promise.resolve());
    };
    const { stored } = await caughtUp(snapshot, readerOnThisThread(webDigest, step));
    await storeTree(journalStore, snapshot, stored).catch((error: unknown) => {
      if (!(error instanceof StorageFull || error instanceof Outdated)) throw error;
    });
  },
};
