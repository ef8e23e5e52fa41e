// How often each name and value occurs in a journal, whatever the filter. Suggestions and the choice of columns use these.
import { ANY_INDEX } from '../../core/call/path';
import { spellPath } from '../../journal/search/argument-path';
import type { ActField } from '../../journal/search/fields';
import { allRows } from '../../journal/search/match-summary';
import type { Place } from '../../journal/search/place';
import { addSeen } from '../../journal/search/seen-arguments';
import { type SeenArguments } from '../../policy/warnings/seen-arguments';
import type { IndexedChunk } from '../../journal/search/source';
import type { Summary } from '../../journal/search/summary';
import type { Column } from '../../journal/search/summary-columns';
import { addTally, type Tally, tallyRows } from '../../journal/search/tally';
import { type QueryJob, scanChunks } from '../query';
import { eachSummary } from './summaries';

const CALLS_READ = 5000;

const tallies = new WeakMap<IndexedChunk[], Map<string, Promise<Tally>>>();

export function columnTally(chunks: IndexedChunk[], column: Column): Promise<Tally> {
  return once(chunks, column, async () => {
    const tally: Tally = new Map();
    await readSummaries(chunks, (summary) => addTally(tally, tallyRows(summary, allRows(summary.count), column)));
    return tally;
  });
}

/** How many calls have each argument, by its path as the filter spells it. */
export function argumentTally(chunks: IndexedChunk[]): Promise<Tally> {
  return once(chunks, 'arguments', async () => {
    const seen: SeenArguments = new Map();
    await readSummaries(chunks, (summary) => addSeen(seen, summary));
    const tally: Tally = new Map();
    for (const { paths } of seen.values()) {
      for (const { path, calls } of paths.values()) {
        if (path.at(-1) !== ANY_INDEX) addTally(tally, new Map([[spellPath(path), calls]]));
      }
    }
    return tally;
  });
}

/** The labels, and the paths in the answers, of the `newest` calls. */
export function placeTally(chunks: IndexedChunk[]): Promise<Tally> {
  return once(chunks, 'places', () => readNewest(chunks, (scanner, selection) => scanner.places(selection)));
}

/** The values that the `newest` calls have at these places. */
export function valueTally(chunks: IndexedChunk[], places: Place[]): Promise<Tally> {
  return once(chunks, JSON.stringify(places), () =>
    readNewest(chunks, (scanner, selection) => scanner.tally(selection, places)),
  );
}

/** The commands or the paths of the `newest` calls. */
export function actTally(chunks: IndexedChunk[], field: Exclude<ActField, 'does'>): Promise<Tally> {
  return once(chunks, field, () => readNewest(chunks, (scanner, selection) => scanner.acts(selection, field)));
}

/** The chunks that are read for a tally which needs the lines. */
export function newest(chunks: IndexedChunk[]): { chunks: IndexedChunk[]; calls: number } {
  let calls = 0;
  return { chunks: chunks.filter(({ count }) => calls < CALLS_READ && (calls += count) > 0), calls };
}

async function readNewest(chunks: IndexedChunk[], read: QueryJob<IndexedChunk, Tally>['read']): Promise<Tally> {
  const tally: Tally = new Map();
  await scanChunks<IndexedChunk, Tally>(
    newest(chunks).chunks,
    {
      select: async (chunk) => ({ chunk, summary: await chunk.summary(), rows: allRows(chunk.count) }),
      read,
      take: (_, more) => more && addTally(tally, more),
    },
    { signal: new AbortController().signal, progress: () => undefined },
  );
  return tally;
}

function readSummaries(chunks: IndexedChunk[], visit: (summary: Summary) => void): Promise<void> {
  const items = chunks.map((chunk) => ({ chunk }));
  return eachSummary(items, undefined, (_, summary) => visit(summary));
}

/** Counts once for each key, until the journal changes. */
function once(chunks: IndexedChunk[], key: string, count: () => Promise<Tally>): Promise<Tally> {
  const known = tallies.get(chunks) ?? new Map<string, Promise<Tally>>();
  const tally = known.get(key) ?? count();
  tallies.set(chunks, known.set(key, tally));
  return tally;
}
