import type { Place } from '../../journal/search/place';
import { addTotals, type Total } from '../../journal/search/total';
import type { JobControl } from '../runner';
import { scanChunks } from '../query';
import type { Match } from './search';

const shares = new WeakMap<Match, { key: string; totals: Total[] }>();

/** For each place, the total over the matches. Each chunk is read once for the same places. */
export async function totalsOf(matches: Match[], places: Place[], control: JobControl): Promise<Total[]> {
  const key = JSON.stringify(places);
  await scanChunks(
    matches.filter((match) => shares.get(match)?.key !== key),
    {
      select: async (match) => ({ ...match, summary: await match.chunk.summary() }),
      read: (scanner, selection) => scanner.total(selection, places),
      take: (match, totals = []) => shares.set(match, { key, totals }),
    },
    control,
  );
  return places.map((_, index) => addTotals(matches.flatMap((match) => shares.get(match)?.totals[index] ?? [])));
}
