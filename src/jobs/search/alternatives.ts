import { once } from '../../core/policy/once';
import { meansEither } from '../../journal/search/filter';
import type { Tally } from '../../journal/search/tally';
import type { Column } from '../../journal/search/summary-columns';
import type { IndexedChunk } from '../../journal/search/source';
import type { JobControl } from '../runner';
import { FACETS } from './overview';
import { Search } from './search';
import { tallyColumn } from './tallies';

/** By the column of each facet with a ticked value, the search for the rest of the filter. */
const widerSearches = once(({ filter }: Search) =>
  filter.summary
    .filter(meansEither)
    .filter(({ column }) => FACETS.includes(column))
    .map((test) => {
      const summary = filter.summary.filter((other) => other !== test);
      return { column: test.column, wider: new Search({ ...filter, summary }) };
    }),
);

/** For each facet with a ticked value, the counts under the rest of the filter, so that a second one can be ticked. */
export async function alternativesOf(
  search: Search,
  chunks: IndexedChunk[],
  control: JobControl,
): Promise<Map<Column, Tally>> {
  const tallies = new Map<Column, Tally>();
  for (const { column, wider } of widerSearches(search)) {
    tallies.set(column, await tallyColumn(await wider.run(chunks, control), column, control.signal));
  }
  return tallies;
}
