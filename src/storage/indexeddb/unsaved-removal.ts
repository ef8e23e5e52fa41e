// A storage that is far over its quota takes deletions and nothing else. What retention must write to make room is
// then kept in localStorage, which has a quota of its own, until a commit has room for it. Workers cannot see it.
import type { Chain } from '../../core/journal/chain';
import type { Retention, Stored, StoredTree } from '../../core/keeping/journal-store';

const NAME = 'okay-guard:unsaved-removal';

export interface UnsavedRemoval extends Pick<Chain, 'start' | 'removed'> {
  generation: number;
  retention: Retention;
  tree?: StoredTree;
}

const storage = () => (typeof document === 'undefined' ? undefined : localStorage);

export function readUnsaved(): UnsavedRemoval | undefined {
  const text = storage()?.getItem(NAME);
  if (!text) return undefined;
  return JSON.parse(text, (_, value: { $bytes?: number[]; $map?: [string, unknown][] } | null) =>
    value?.$bytes ? Uint8Array.from(value.$bytes) : value?.$map ? new Map(value.$map) : value,
  ) as UnsavedRemoval;
}

export function keepUnsaved(unsaved: UnsavedRemoval): void {
  const text = JSON.stringify(unsaved, (_, value: unknown) =>
    value instanceof Uint8Array ? { $bytes: [...value] } : value instanceof Map ? { $map: [...value] } : value,
  );
  localStorage.setItem(NAME, text);
}

export const forgetUnsaved = (): void => storage()?.removeItem(NAME);

/** What would be stored if there had been room. */
export function withUnsaved<All extends Stored>(stored: All): All {
  const { state, notes } = stored;
  const unsaved = readUnsaved();
  if (unsaved?.generation !== state.generation) return stored;
  const { start, removed, retention, tree = notes.tree } = unsaved;
  if (start.seq < state.chain.start.seq || start.seq > state.chain.head.seq + 1) return stored;
  return {
    ...stored,
    state: { ...state, chain: { ...state.chain, start, removed } },
    notes: { ...notes, tree },
    retention,
  };
}
