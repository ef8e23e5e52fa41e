// A filter chooses the calls that a replay reports. It never changes their history, which is the whole journal's.
import type { Filter } from './search/filter';
import { matchLines } from './search/match-lines';
import { matchSummary } from './search/match-summary';
import { summarize } from './search/summary';
import { countBuckets } from '../policy/replay/build-report';
import { keepEntries } from '../policy/replay/listing';
import type { ReplayReport } from '../policy/replay/report';

/** Where the lines that pass a filter begin in a chunk. */
export function matchingLines(bytes: Uint8Array, filter: Filter): Uint32Array {
  const summary = summarize(bytes);
  const rows = matchLines(bytes, summary, matchSummary(summary, filter.summary), filter.line);
  return rows.map((row) => summary.offsets[2 * row] ?? 0);
}

/** The report of only some calls. `matches` has the `matchingLines` of each chunk. */
export function narrowReport(report: ReplayReport, matches: Uint32Array[]): ReplayReport {
  const listings = report.listings.map((listing, chunk) => {
    const lines = new Set(matches[chunk]);
    return keepEntries(listing, (line) => lines.has(line));
  });
  return countBuckets({ ...report, listings });
}
