// How often each name and value occurs in a journal, whatever the filter. Suggestions and the choice of columns use these.
import { ANY_INDEX, type Path } from '../../core/call/path';
import { ensure, once } from '../../core/policy/once';
import { spellPath } from '../../journal/search/argument-path';
import type { Place } from '../../journal/search/place';
import { addSeen } from '../../journal/search/seen-arguments';
import type { IndexedChunk } from '../../journal/search/source';
import type { Column } from '../../journal/search/summary-columns';
import { countIn, sumOfTallies, type Tally, tallyRows } from '../../journal/search/tally';
import type { SeenArguments } from '../../policy/warnings/seen-arguments';
import { scanMatches } from '../query';
import type { ScanInput } from '../query-scanner';
import { UNWATCHED } from '../runner';
import { eachSummary, type Match, wholeChunks } from './summaries';

const CALLS_READ = 5000;

/** Each is counted once, until the journal changes. */
const talliesOf = once<IndexedChunk[], Map<string, Promise<Tally>>>(() => new Map());

export async function tallyColumn(matches: Match[], column: Column, signal?: AbortSignal): Promise<Tally> {
  return sumOfTallies(await eachSummary(matches, signal, ({ rows }, summary) => tallyRows(summary, rows, column)));
}

export function columnTally(chunks: IndexedChunk[], column: Column): Promise<Tally> {
  return ensure(talliesOf(chunks), column, () => tallyColumn(wholeChunks(chunks), column));
}

/** For each operation, the paths of its arguments in these chunks, and how many calls have each. */
export async function argumentsIn(items: Pick<Match, 'chunk'>[], signal?: AbortSignal) {
  const seen: SeenArguments = new Map();
  await eachSummary(items, signal, (_, summary) => addSeen(seen, summary));
  return [...seen.values()].flatMap(({ paths }): { path: Path; calls: number }[] => [...paths.values()]);
}

/** How many calls have each argument, by its path as the filter spells it. */
export function argumentTally(chunks: IndexedChunk[]): Promise<Tally> {
  return ensure(talliesOf(chunks), 'arguments', async () => {
    const tally: Tally = new Map();
    for (const { path, calls } of await argumentsIn(wholeChunks(chunks))) {
      if (path.at(-1) !== ANY_INDEX) countIn(tally, spellPath(path), calls);
    }
    return tally;
  });
}

/** The labels, and the paths in the answers, of the `newest` calls. */
export const placeTally = (chunks: IndexedChunk[]) => tallyNewest(chunks, ['places', undefined]);

/** The values that the `newest` calls have at these places. */
export const valueTally = (chunks: IndexedChunk[], places: Place[]) => tallyNewest(chunks, ['values', places]);

/** The commands or the paths of the `newest` calls. */
export const actTally = (chunks: IndexedChunk[], field: ScanInput<'acts'>) => tallyNewest(chunks, ['acts', field]);

/** The chunks that are read for a tally which needs the lines. */
export function newest(chunks: IndexedChunk[]): { chunks: IndexedChunk[]; calls: number } {
  let calls = 0;
  return { chunks: chunks.filter(({ count }) => calls < CALLS_READ && (calls += count) > 0), calls };
}

type Tallying = 'places' | 'values' | 'acts';

function tallyNewest(chunks: IndexedChunk[], scan: [Tallying, ScanInput<Tallying>]): Promise<Tally> {
  return ensure(talliesOf(chunks), JSON.stringify(scan), () =>
    scanMatches(wholeChunks(newest(chunks).chunks), scan, UNWATCHED).then(sumOfTallies),
  );
}
