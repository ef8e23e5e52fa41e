// Room that is set aside while there is some. A full storage refuses even the small writes that would relieve it.
import { StorageFull } from '../../core/guard/store';
import { database, writeDurably } from './database';

const RESERVE = 'reserve';

/** Enough for the state, the settings and a signing key; and for the tree, which grows with the segments. */
const LEAST_BYTES = 48_000;
const BYTES_A_SEGMENT = 400;

/** The browser frees a deleted Blob's room a moment later. */
const WAITS_MS = [0, 200, 1000, 3000];

export async function setRoomAside(): Promise<void> {
  const bytes = LEAST_BYTES + BYTES_A_SEGMENT * (await (await database()).count('segments'));
  await writeDurably(['settings'], (tx) => tx.store.put(new Blob([new Uint8Array(bytes)]), RESERVE));
}

/** If `write` finds the storage full and `mayUse` says so, it is tried again in the room that was set aside. */
export async function usingReserve<T>(write: () => Promise<T>, mayUse = () => true): Promise<T> {
  for (const wait of WAITS_MS) {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof StorageFull && mayUse())) throw error;
    }
    await writeDurably(['settings'], (tx) => tx.store.delete(RESERVE));
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return write();
}
