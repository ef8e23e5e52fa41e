import { create } from 'zustand';
import { coalesced, listen } from '../../storage/indexeddb/changes';
import { readSetting, updateSetting } from '../../storage/indexeddb/settings';

/** A value kept in the database and the same in every tab. Its name and shape must hold in every later release. */
export function createSetting<T>(name: string, fallback: T) {
  const useStore = create(() => ({ value: fallback }));
  let writing = 0;
  const read = async () => {
    const value = (await readSetting<T>(name)) ?? fallback;
    if (writing === 0) useStore.setState({ value });
  };
  /** Changes the value that is stored now, which another tab may just have written. It shows at once. */
  const update = async (change: (value: T) => T) => {
    useStore.setState(({ value }) => ({ value: change(value) }));
    writing++;
    try {
      await updateSetting<T>(name, (stored) => change(stored ?? fallback));
    } finally {
      writing--;
      await read();
    }
  };
  listen(`setting:${name}`, coalesced(read));
  return {
    /** A hook. It gives the fallback until the stored value has been read. */
    useValue: () => useStore((state) => state.value),
    get: () => useStore.getState().value,
    /** Resolves once the stored value has been read. The shell says why when the database cannot be opened. */
    ready: read().catch(() => undefined),
    set: (value: T) => update(() => value),
    update,
    subscribe: (changed: (value: T) => void) => useStore.subscribe((state) => changed(state.value)),
  };
}
