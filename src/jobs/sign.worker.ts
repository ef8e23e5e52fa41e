import { createSHA256 } from 'hash-wasm';
import type { Bytes } from '../core/call/sha256';
import { StorageFull } from '../core/guard/store';
import { Outdated } from '../core/journal/state';
import { caughtUp, storeTree } from '../core/keeping/sign';
import type { HashBytes } from '../core/signing/tree';
import { journalStore } from '../storage/indexeddb/journal-store';
import { readerOnWorkers } from './check';
import { type Progress, UNWATCHED } from './runner';

/** Four times as fast as WebCrypto on a tree's 65 bytes, and no faster on a whole line. */
async function shortHashes(): Promise<HashBytes> {
  const hasher = await createSHA256();
  return (bytes) => Promise.resolve(hasher.init().update(bytes).digest('binary') as Bytes);
}

export const api = {
  /** The tree is stored, and is not sent back. If it cannot be, whoever signs next grows it again. */
  async catchUp(progress: Progress) {
    const snapshot = await journalStore.snapshot();
    // Where WebAssembly is switched off, the tree takes WebCrypto as it does on the page.
    const hashBytes = await shortHashes().catch(() => undefined);
    const { stored } = await caughtUp(snapshot, { ...readerOnWorkers({ ...UNWATCHED, progress }), hashBytes });
    await storeTree(journalStore, snapshot, stored).catch((error: unknown) => {
      if (!(error instanceof StorageFull || error instanceof Outdated)) throw error;
    });
  },
};
