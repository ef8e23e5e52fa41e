import type { Zone } from '../../core/call/time-zones';
import { type Glance, glanceOf, glanceShare } from '../../journal/runs/glance';
import { addSentTotals, amountsAmong, type SentTotal } from '../../journal/runs/sent-totals';
import type { Place } from '../../journal/search/place';
import type { TimeRange } from '../../journal/search/time-terms';
import type { JobControl } from '../runner';
import { sharesOfLines, sharesOfSummaries } from '../search/shares';
import type { Match } from '../search/summaries';
import { argumentsIn } from '../search/tallies';

const glanceShares = sharesOfSummaries(glanceShare);
const sentShares = sharesOfLines('sentTotals');

export async function glanceAt(matches: Match[], within: TimeRange, zone: Zone, signal: AbortSignal): Promise<Glance> {
  return glanceOf(await glanceShares(matches, zone, signal), within, zone);
}

/** The arguments that sound like amounts, in the chunks that have a match. */
export async function amountsNear(matches: Pick<Match, 'chunk'>[], signal: AbortSignal): Promise<Place[]> {
  return amountsAmong((await argumentsIn(matches, signal)).map(({ path }) => path));
}

export async function sentTotalsOf(matches: Match[], place: Place, control: JobControl): Promise<SentTotal[]> {
  return addSentTotals((await sentShares(matches, place, control)).flat());
}
