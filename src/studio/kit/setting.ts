import { create } from 'zustand';
import { coalesced, listen } from '../../storage/indexeddb/changes';
import { readSetting, updateSetting } from '../../storage/indexeddb/settings';

export interface Setting<T> {
  /** A hook. It gives the fallback until the stored value has been read. */
  useValue: () => T;
  get: () => T;
  /** Resolves once the stored value has been read. */
  ready: Promise<void>;
  /** Shows at once, and resolves when it is stored. */
  set: (value: T) => Promise<void>;
  /** Changes the value that is stored now, which another tab may just have written. */
  update: (change: (value: T) => T) => Promise<void>;
  subscribe: (changed: (value: T) => void) => () => void;
}

/** A value kept in the database and the same in every tab. Its name and shape must hold in every later release. */
export function createSetting<T>(name: string, fallback: T): Setting<T> {
  const useStore = create(() => ({ value: fallback }));
  let writing = 0;
  const read = async () => {
    const value = (await readSetting<T>(name)) ?? fallback;
    if (writing === 0) useStore.setState({ value });
  };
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
    useValue: () => useStore((state) => state.value),
    get: () => useStore.getState().value,
    // The shell says why when the database cannot be opened.
    ready: read().catch(() => undefined),
    set: (value) => update(() => value),
    update,
    subscribe: (changed) => useStore.subscribe((state) => changed(state.value)),
  };
}
