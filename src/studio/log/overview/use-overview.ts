import { useMemo } from 'react';
import { timeRangeOf } from '../../../journal/search/filter';
import type { TimeRange } from '../../../journal/search/time-terms';
import type { Tally } from '../../../journal/search/tally';
import type { Column } from '../../../journal/search/summary-columns';
import type { JobControl } from '../../../jobs/runner';
import { alternativesOf } from '../../../jobs/search/alternatives';
import { type Overview, overviewOf } from '../../../jobs/search/overview';
import { useRoute } from '../../route';
import { useLoaded } from '../use-loaded';
import { readIndexes, useView } from '../view-store';

/** Lets the rows be read and painted first. */
const AFTER_ROWS_MS = 40;

/** An overview with the stretch of time that its filter keeps. */
export type ShownOverview = Overview & { within: TimeRange };

/** The facets and histogram of the matches. They need every summary, so they come after the rows. */
export function useOverview(): ShownOverview | undefined {
  const zone = useRoute((route) => route.zone);
  const search = useView((view) => view.search);
  const listing = useView(({ listing, stage, drawn }) =>
    stage === 'done' && (drawn === listing || listing.count === 0) ? listing : undefined,
  );
  const load = useMemo(
    () =>
      listing &&
      search &&
      (async ({ signal }: JobControl) => {
        await new Promise((resolve) => setTimeout(resolve, AFTER_ROWS_MS));
        const overview = await overviewOf(listing.matches, signal, zone);
        readIndexes();
        return { ...overview, within: timeRangeOf(search.filter) };
      }),
    [listing, search, zone],
  );
  // The last filter's figures bridge a short search, but must not pass for those of a long or stopped one.
  const outdated = useView(({ stage, progress }) => stage === 'stopped' || (stage === 'searching' && !!progress));
  const { value } = useLoaded(load);
  return outdated ? undefined : value;
}

/** These can need a search of their own, so they come after `overview`, and only while the facets are shown. */
export function useAlternatives(overview: Overview | undefined): Map<Column, Tally> | undefined {
  const load = useMemo(
    () =>
      overview &&
      (async (control: JobControl) => {
        const { search, chunks } = useView.getState();
        return search && alternativesOf(search, chunks, control);
      }),
    [overview],
  );
  const { value, progress, failure } = useLoaded(load);
  return progress || failure !== undefined ? undefined : value;
}
