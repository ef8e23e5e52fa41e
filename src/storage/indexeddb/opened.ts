import type { Derived } from '../../journal/search/derive';
import type { Chunk, Companions } from '../../core/journal/source';
import type { JournalSource, IndexedChunk } from '../../journal/search/source';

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
  const opening = crypto.randomUUID();
  const chunks = contents.chunks.map(({ summary, index, ticket, ...chunk }) => chunk);
  const indexed = contents.chunks.map(({ blob, summary, index }, place): IndexedChunk => ({
    id: `${opening}:${place}`,
    count: summary.count,
    first: summary.first,
    last: summary.last,
    blob: () => Promise.resolve(blob),
    summary: () => Promise.resolve(summary),
    index: () => Promise.resolve(index),
  }));
  return {
    name,
    contents,
    close,
    chunks: () => Promise.resolve(indexed),
    snapshot: () => Promise.resolve({ ...contents, chunks, underWay: [] }),
    policyText: (hash) => Promise.resolve(contents.policies?.get(hash)),
    watch: () => () => undefined,
  };
}
