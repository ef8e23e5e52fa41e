import { type Filter, isEmpty } from '../../journal/search/filter';
import { allRows, matchSummary, type Rows } from '../../journal/search/match-summary';
import type { IndexedChunk } from '../../journal/search/source';
import { indexQuery, narrowByIndex } from '../../journal/search/text-index';
import type { JobControl } from '../runner';
import { isSmall, scanChunks, type Wanted } from '../query';
import { eachSummary, indexesOf } from './summaries';

/** The tail may be short, so the segment before it is read with it. */
const FIRST_CHUNKS = 2;

/** Starting workers waits this long for the next key. */
const TYPING_MS = 120;

/** The rows of one chunk that pass a filter. A search gives the same object for as long as the chunk is unchanged. */
export interface Match {
  chunk: IndexedChunk;
  rows: Rows;
}

/** One filter over one journal. It remembers each chunk's matches, so a new record costs only the chunk that it is in. */
export class Search {
  #known = new Map<string, Match>();

  constructor(readonly filter: Filter) {}

  /** Goes through `chunks` in their order. What it has found so far outlives an abort. */
  async run(chunks: IndexedChunk[], control: JobControl): Promise<void> {
    const { filter } = this;
    const present = new Set(chunks.map(({ id }) => id));
    for (const id of this.#known.keys()) if (!present.has(id)) this.#known.delete(id);
    const fresh = chunks.filter(({ id }) => !this.#known.has(id)).map((chunk) => ({ chunk }));
    const keep = (chunk: IndexedChunk, rows: Rows) => this.#known.set(chunk.id, { chunk, rows });

    if (isEmpty(filter)) {
      for (const { chunk } of fresh) keep(chunk, allRows(chunk.count));
    } else if (filter.line.length === 0) {
      await eachSummary(fresh, control.signal, ({ chunk }, summary, index) => {
        keep(chunk, matchSummary(summary, filter.summary));
        control.progress(index + 1, fresh.length);
      });
    } else await this.#scan(fresh, control);
  }

  /** The newest chunks come first and alone, so that a common word has its first rows at once. */
  async #scan(fresh: { chunk: IndexedChunk }[], { signal, progress }: JobControl): Promise<void> {
    const { filter } = this;
    const query = indexQuery(filter.line);
    const keep = (chunk: IndexedChunk, rows: Rows) => this.#known.set(chunk.id, { chunk, rows });
    let done = 0;
    for (const some of [fresh.slice(0, FIRST_CHUNKS), fresh.slice(FIRST_CHUNKS)]) {
      const indexes = query.length > 0 ? await indexesOf(some, signal) : [];
      const wanted: Wanted[] = [];
      await eachSummary(some, signal, ({ chunk }, summary, at) => {
        const rows = narrowByIndex(matchSummary(summary, filter.summary), summary, query, indexes[at]);
        if (rows.length > 0) wanted.push({ chunk, summary, rows });
        else keep(chunk, rows);
      });
      if (!isSmall(wanted)) await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
      const before = done;
      await scanChunks(
        wanted,
        {
          select: (each) => each,
          read: (scanner, selection) => scanner.match(selection, filter.line),
          take: ({ chunk }, rows) => keep(chunk, rows ?? allRows(0)),
        },
        {
          signal,
          progress: (read) => progress(before + read, before + Math.max(wanted.length, before ? 0 : fresh.length)),
        },
      );
      done += wanted.length;
    }
  }

  /** What is known so far, without the chunks in which nothing matched. */
  matches(chunks: IndexedChunk[]): Match[] {
    return chunks.flatMap(({ id }) => this.#known.get(id) ?? []).filter(({ rows }) => rows.length > 0);
  }
}
