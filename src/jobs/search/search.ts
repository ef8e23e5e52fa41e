import { type Filter, isEmpty, oneOf } from '../../journal/search/filter';
import { matchSummary, type Rows } from '../../journal/search/match-summary';
import type { IndexedChunk } from '../../journal/search/source';
import { indexQuery, narrowByIndex } from '../../journal/search/text-index';
import { scanMatches } from '../query';
import type { JobControl } from '../runner';
import { eachSummary, indexesOf, type Match, wholeChunks } from './summaries';

/** The tail may be short, so the segment before it is read with it. */
const FIRST_CHUNKS = 2;

/** One filter over one journal. It remembers each chunk's matches, so a new record costs only the chunk that it is in. */
export class Search {
  #known = new Map<string, Match>();

  constructor(readonly filter: Filter) {}

  /** Goes through `chunks` in their order. What it has found so far outlives an abort. */
  async run(chunks: IndexedChunk[], { signal, progress }: JobControl): Promise<Match[]> {
    const { filter } = this;
    const known = new Map<string, Match>();
    for (const chunk of chunks) {
      const match = this.#known.get(chunk.id);
      if (match) known.set(chunk.id, Object.assign(match, { chunk }));
    }
    this.#known = known;
    const fresh = wholeChunks(chunks.filter(({ id }) => !known.has(id)));
    const keep = ({ chunk }: Match, rows: Rows) => {
      known.set(chunk.id, { chunk, rows });
      progress(known.size, chunks.length);
    };
    if (isEmpty(filter)) {
      for (const match of fresh) known.set(match.chunk.id, match);
      return this.matches(chunks);
    }

    const query = indexQuery(filter.line);
    // The newest chunks come first and alone, so that a common word has its first rows at once.
    for (const some of [fresh.slice(0, FIRST_CHUNKS), fresh.slice(FIRST_CHUNKS)]) {
      const indexes = query.length > 0 ? await indexesOf(some, signal) : [];
      const toRead: Match[] = [];
      await eachSummary(some, signal, (match, summary, at) => {
        const rows = narrowByIndex(matchSummary(summary, filter.summary), summary, query, indexes[at]);
        if (rows.length > 0 && filter.line.length > 0) toRead.push({ ...match, rows });
        else keep(match, rows);
      });
      await scanMatches(toRead, ['match', filter.line], { signal, progress: () => undefined }, keep);
    }
    return this.matches(chunks);
  }

  /** What is known so far, without the chunks in which nothing matched. */
  matches(chunks: IndexedChunk[]): Match[] {
    return chunks.flatMap(({ id }) => this.#known.get(id) ?? []).filter(({ rows }) => rows.length > 0);
  }
}

/** The calls of one run. */
export function searchForRun(run: string): Search {
  return new Search({ summary: [oneOf('run', [run])], line: [] });
}
