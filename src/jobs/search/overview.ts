import { addBars, type Bars, barsOf, earliestAndLatest, type Scale, scaleFor } from '../../journal/search/histogram';
import { addTally, type Tally, tallyRows } from '../../journal/search/tally';
import type { Column } from '../../journal/search/summary-columns';
import type { Zone } from '../../core/call/time-zones';
import type { Match } from './search';
import { eachSummary } from './summaries';

/** A run has few calls, so runs would make a facet as long as the journal. The filter bar suggests them instead. */
export const FACETS: Column[] = [
  'decision',
  'operation',
  'agent',
  'project',
  'service',
  'via',
  'outcome',
  'verdict',
  'approver',
  'rule',
  'by',
  'policy',
  'webhook',
  'is',
];

const MOST_BARS = 90;

export interface Overview {
  facets: Map<Column, Tally>;
  /** Lines that are not records, in the chunks that have a match. */
  unreadable: number;
  /** Absent when no match has a time. */
  histogram?: { scale: Scale; bars: Bars };
}

interface Share {
  tallies: Tally[];
  times: [number, number];
  histogram?: Overview['histogram'];
}

const shares = new WeakMap<Match, Share>();

/** The facets and histogram of some matches. Each chunk's share is worked out once. */
export async function overviewOf(matches: Match[], signal: AbortSignal, zone?: Zone): Promise<Overview> {
  const facets = new Map(FACETS.map((column) => [column, new Map<string, number>()]));
  const sums = [...facets.values()];
  let [earliest, latest] = [Infinity, -Infinity];
  let unreadable = 0;
  await eachSummary(matches, signal, (match, summary) => {
    const share = shares.get(match) ?? {
      tallies: FACETS.map((column) => tallyRows(summary, match.rows, column)),
      times: earliestAndLatest(summary, match.rows),
    };
    shares.set(match, share);
    unreadable += summary.unreadable;
    sums.forEach((sum, index) => addTally(sum, share.tallies[index] ?? new Map<string, number>()));
    [earliest, latest] = [Math.min(earliest, share.times[0]), Math.max(latest, share.times[1])];
  });
  if (earliest > latest) return { facets, unreadable };

  const scale = scaleFor(earliest, latest, MOST_BARS, zone);
  const bars: Bars = new Map();
  await eachSummary(matches, signal, (match, summary) => {
    const share = shares.get(match);
    if (!share) return;
    if (share.histogram?.scale.step !== scale.step || share.histogram.scale.zone !== scale.zone) {
      share.histogram = { scale, bars: barsOf(summary, match.rows, scale) };
    }
    addBars(bars, share.histogram.bars);
  });
  return { facets, unreadable, histogram: { scale, bars } };
}
