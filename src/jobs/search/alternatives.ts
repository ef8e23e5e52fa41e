import { type Filter, meansEither, type SummaryTest } from '../../journal/search/filter';
import { addTally, type Tally, tallyRows } from '../../journal/search/tally';
import type { Column } from '../../journal/search/summary-columns';
import type { IndexedChunk } from '../../journal/search/source';
import type { JobControl } from '../runner';
import { FACETS } from './overview';
import { Search } from './search';
import { eachSummary } from './summaries';

const widened = new WeakMap<Search, Map<Column, Search>>();

/** For each facet with a ticked value, the counts under the rest of the filter, so that a second one can be ticked. */
export async function alternativesOf(
  search: Search,
  chunks: IndexedChunk[],
  control: JobControl,
): Promise<Map<Column, Tally>> {
  const searches = widened.get(search) ?? widerSearches(search.filter);
  widened.set(search, searches);
  const tallies = new Map<Column, Tally>();
  for (const [column, wider] of searches) {
    const sum: Tally = new Map();
    await wider.run(chunks, control);
    await eachSummary(wider.matches(chunks), control.signal, ({ rows }, summary) =>
      addTally(sum, tallyRows(summary, rows, column)),
    );
    tallies.set(column, sum);
  }
  return tallies;
}

function widerSearches(filter: Filter): Map<Column, Search> {
  const without = (test: SummaryTest) =>
    new Search({ ...filter, summary: filter.summary.filter((other) => other !== test) });
  return new Map(
    filter.summary.flatMap((test) =>
      meansEither(test) && FACETS.includes(test.column) ? [[test.column, without(test)] as const] : [],
    ),
  );
}
