import type { Place } from '../../journal/search/place';
import { addTotals, type Total } from '../../journal/search/total';
import type { JobControl } from '../runner';
import { sharesOfLines } from './shares';
import type { Match } from './summaries';

const totalShares = sharesOfLines('total');

/** For each place, the total over the matches. */
export async function totalsOf(matches: Match[], places: Place[], control: JobControl): Promise<Total[]> {
  const shares = await totalShares(matches, places, control);
  return places.map((_, at) => addTotals(shares.flatMap((totals) => totals[at] ?? [])));
}
