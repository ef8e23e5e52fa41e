import { type Bars, barsOf, earliestAndLatest, type Scale, scaleFor, sumOfBars } from '../../journal/search/histogram';
import { sumOfTallies, type Tally, tallyRows } from '../../journal/search/tally';
import type { Column } from '../../journal/search/summary-columns';
import type { Zone } from '../../core/call/time-zones';
import { sharesOfSummaries } from './shares';
import type { Match } from './summaries';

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

const countShares = sharesOfSummaries((summary, rows) => ({
  tallies: FACETS.map((column) => tallyRows(summary, rows, column)),
  unreadable: summary.unreadable,
  ...earliestAndLatest(summary, rows),
}));
const barShares = sharesOfSummaries(barsOf);

/** The facets and histogram of some matches. */
export async function overviewOf(matches: Match[], signal: AbortSignal, zone?: Zone): Promise<Overview> {
  const shares = await countShares(matches, undefined, signal);
  const facets = new Map(
    FACETS.map((column, at) => [column, sumOfTallies(shares.flatMap(({ tallies }) => tallies[at] ?? []))]),
  );
  const unreadable = shares.reduce((sum, share) => sum + share.unreadable, 0);
  const earliest = Math.min(...shares.map((share) => share.earliest));
  const latest = Math.max(...shares.map((share) => share.latest));
  if (earliest > latest) return { facets, unreadable };

  const scale = scaleFor(earliest, latest, MOST_BARS, zone);
  return { facets, unreadable, histogram: { scale, bars: sumOfBars(await barShares(matches, scale, signal)) } };
}
