// Columns are as wide as what they have shown. They only grow while one filter is scrolled through, so rows do not jump about.
import { useState } from 'react';
import type { Entry } from '../../../jobs/search/listing';
import type { LogColumn } from './columns';

/** For each column that can measure its cells, the widest so far in pixels: 0 if all were empty. */
export type Widths = Record<string, number>;

/** Measuring starts again with the first `entries` of another `search`. */
export function useWidths(columns: LogColumn[], entries: Entry[], search: unknown): Widths {
  const [seen, setSeen] = useState<{ search?: unknown; widths: Widths }>({ widths: {} });
  const before = seen.search === search ? seen.widths : {};
  const widths = { ...before };
  for (const { id, measure } of columns) {
    if (measure) widths[id] = Math.max(before[id] ?? 0, ...entries.map(({ record }) => (record ? measure(record) : 0)));
  }
  if (Object.keys(widths).some((id) => widths[id] !== before[id])) setSeen({ search, widths });
  return seen.widths;
}
