import { expect } from 'vitest';
import { derive } from '../src/journal/search/derive';
import { parseFilter } from '../src/journal/search/filter';
import { matchLines } from '../src/journal/search/match-lines';
import { matchSummary } from '../src/journal/search/match-summary';
import { indexQuery, narrowByIndex } from '../src/journal/search/text-index';
import { bytesOf } from './sample-records';

/** The numbers of the records that pass a filter, which must have no bad term. The index must change nothing. */
export function findSeqs(text, records, now = 0, zone = undefined) {
  const bytes = bytesOf(records);
  const { summary, index } = derive(bytes);
  const { filter, problems } = parseFilter(text, now, zone);
  expect(problems).toEqual([]);
  const all = matchSummary(summary, filter.summary);
  const rows = matchLines(bytes, summary, all, filter.line);
  const narrowed = narrowByIndex(all, summary, indexQuery(filter.line), index);
  expect([...matchLines(bytes, summary, narrowed, filter.line)]).toEqual([...rows]);
  return Array.from(rows, (row) => summary.seqs[row]);
}
