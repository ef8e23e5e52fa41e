import { type Filter, isEmpty } from '../../../journal/query/filter';
import { allRows, matchSummary, type Rows } from '../../../journal/query/match-summary';
import type { Piece } from '../../../storage/source';
import type { JobControl } from '../../../workers/pool';
import { scanPieces } from '../../../workers/query';
import { eachSummary } from './summaries';

/** The rows of one piece that pass a filter. A search gives the same object for as long as the piece is unchanged. */
export interface Match {
  piece: Piece;
  rows: Rows;
}

/** One filter over one journal. It remembers each piece's matches, so a new record costs only the piece that it is in. */
export class Search {
  #known = new Map<string, Match>();

  constructor(readonly filter: Filter) {}

  /** Goes through `pieces` in their order. What it has found so far outlives an abort. */
  async run(pieces: Piece[], control: JobControl): Promise<void> {
    const { filter } = this;
    const present = new Set(pieces.map(({ id }) => id));
    for (const id of this.#known.keys()) if (!present.has(id)) this.#known.delete(id);
    const fresh = pieces.filter(({ id }) => !this.#known.has(id)).map((piece) => ({ piece }));
    const keep = (piece: Piece, rows: Rows) => this.#known.set(piece.id, { piece, rows });

    if (isEmpty(filter)) {
      for (const { piece } of fresh) keep(piece, allRows(piece.count));
    } else if (filter.line.length === 0) {
      await eachSummary(fresh, control.signal, ({ piece }, summary, index) => {
        keep(piece, matchSummary(summary, filter.summary));
        control.progress(index + 1, fresh.length);
      });
    } else {
      const select = async ({ piece }: { piece: Piece }) => {
        const summary = await piece.summary();
        return { piece, summary, rows: matchSummary(summary, filter.summary) };
      };
      await scanPieces(
        fresh,
        {
          select,
          read: (scanner, selection) => scanner.match(selection, filter.line),
          take: ({ piece }, rows) => keep(piece, rows ?? allRows(0)),
        },
        control,
      );
    }
  }

  /** What is known so far, without the pieces in which nothing matched. */
  matches(pieces: Piece[]): Match[] {
    return pieces.flatMap(({ id }) => this.#known.get(id) ?? []).filter(({ rows }) => rows.length > 0);
  }
}
