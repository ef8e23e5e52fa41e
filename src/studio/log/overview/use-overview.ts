import type { Listing } from '../../../jobs/search/listing';
import type { Search } from '../../../jobs/search/search';
import { indexesOf } from '../../../jobs/search/summaries';
import { timeRangeOf } from '../../../journal/search/filter';
import type { TimeRange } from '../../../journal/search/time-terms';
import { type Overview, overviewOf } from '../../../jobs/search/overview';
import { useRoute } from '../../route';
import { useLoaded } from '../../kit/use-loaded';
import { useView } from '../view-store';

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
  const { value } = useLoaded(
    ({ signal }) => listing && search && overviewAfterRows(listing, search, zone, signal),
    [listing, search, zone],
  );
  // The last filter's figures bridge a short search, but must not pass for those of a long or stopped one.
  const outdated = useView(({ stage, progress }) => stage === 'stopped' || (stage === 'searching' && !!progress));
  return outdated ? undefined : value;
}

async function overviewAfterRows(
  { matches }: Listing,
  { filter }: Search,
  zone: string | undefined,
  signal: AbortSignal,
) {
  await new Promise((resolve) => setTimeout(resolve, AFTER_ROWS_MS));
  const overview = await overviewOf(matches, signal, zone);
  // So that the first search need not wait for them.
  void indexesOf(useView.getState().chunks.map((chunk) => ({ chunk })));
  return { ...overview, within: timeRangeOf(filter) };
}
