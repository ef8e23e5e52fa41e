import { recordsIn } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { bytesIn, type Chunk, type Snapshot } from '../../core/journal/source';
import type { Summary } from './summary';
import type { TextIndex } from './text-index';

/** A journal to read: this studio's own, or one that was opened from files. */
export interface JournalSource {
  snapshot(): Promise<Snapshot>;
  /** What was derived from one of a snapshot's chunks. It may have no index yet. */
  summary(chunk: Chunk): Promise<Summary>;
  index(chunk: Chunk): Promise<TextIndex | undefined>;
  policyText(hash: string): Promise<string | undefined>;
  /** Calls back when records were added or removed, in any tab. Returns the way to stop. */
  watch(changed: () => void): () => void;
}

/** A snapshot's chunk as a search holds it. Its summary and index are read when they are first wanted. */
export interface IndexedChunk {
  /** The same id always means the same lines, so it can key a cache. */
  id: string;
  blob: Blob;
  /** How many readable records it holds, and the least and greatest `seq` among them. */
  count: number;
  first: number;
  last: number;
  summary(): Promise<Summary>;
  index?(): Promise<TextIndex | undefined>;
}

/** The records of each chunk whose summary passes a test, in the order of `chunks`. */
export async function* recordsWhere(
  source: JournalSource,
  chunks: Chunk[],
  mayHold: (summary: Summary) => boolean,
): AsyncGenerator<JournalRecord[]> {
  for (const chunk of chunks) if (mayHold(await source.summary(chunk))) yield [...recordsIn(await bytesIn(chunk.blob))];
}
