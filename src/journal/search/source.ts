import type { Snapshot } from '../../core/journal/source';
import type { Summary } from './summary';
import type { TextIndex } from './text-index';

/** A chunk whose bytes and summary are read only when they are wanted. */
export interface IndexedChunk {
  /** The same id always means the same bytes, so it can key a cache. */
  id: string;
  /** How many readable records it holds. */
  count: number;
  /** The least and greatest `seq` among them. */
  first: number;
  last: number;
  blob(): Promise<Blob>;
  summary(): Promise<Summary>;
  /** Undefined while it has none. */
  index?(): Promise<TextIndex | undefined>;
}

/** A journal to read: this studio's own, or one that was opened from files. */
export interface JournalSource {
  /** In the journal's order. Cheap at any size. */
  chunks(): Promise<IndexedChunk[]>;
  snapshot(): Promise<Snapshot>;
  policyText(hash: string): Promise<string | undefined>;
  /** Calls back when records were added or removed, in any tab. Returns the way to stop. */
  watch(changed: () => void): () => void;
}
