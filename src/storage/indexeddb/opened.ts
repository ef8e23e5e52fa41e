import type { Derived } from '../../journal/search/derive';
import { summarize } from '../../journal/search/summary';
import { bytesIn, type Chunk, type Companions } from '../../core/journal/source';
import type { JournalSource } from '../../journal/search/source';

/** No record in it has a `ticket` or `seen` past its own `ticket`. */
export type OpenedChunk = Chunk & Derived & { ticket: number };

/** What was read from the files. The lines themselves stay in them. */
export interface Contents extends Companions {
  chunks: OpenedChunk[];
}

/** A journal from files. It is read-only, and has nothing to do with this studio's database. */
export interface OpenedJournal extends JournalSource {
  name: string;
  contents: Contents;
  /** Frees what was unpacked for it. */
  close(): void;
}

export function openedJournal(name: string, contents: Contents, close: () => void): OpenedJournal {
  // A snapshot is posted to workers, which have no use for summaries and indexes.
  const derived = new Map<Blob, Derived>(contents.chunks.map((chunk) => [chunk.blob, chunk]));
  const chunks = contents.chunks.map(({ summary, index, ...chunk }) => chunk);
  return {
    name,
    contents,
    close,
    snapshot: () => Promise.resolve({ ...contents, chunks, underWay: [] }),
    summary: async ({ blob }) => derived.get(blob)?.summary ?? summarize(await bytesIn(blob)),
    index: ({ blob }) => Promise.resolve(derived.get(blob)?.index),
    policyText: (hash) => Promise.resolve(contents.policies?.get(hash)),
    watch: () => () => undefined,
  };
}
