import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { parseFilter } from '../../journal/search/filter';
import { summarize } from '../../journal/search/summary';
import { Listing } from './listing';
import { overviewOf } from './overview';
import { Search } from './search';

const control = { signal: new AbortController().signal, progress() {} };

/** Records `first` to `last`, of which the even ones are refunds. It notes each read in `reads`. */
function chunk(first, last, reads = []) {
  const action = (seq) => ({ operation: seq % 2 ? 'get_order' : 'create_refund' });
  const seqs = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const bytes = bytesOf(seqs.map((seq) => sampleRecord(seq, { action: action(seq) })));
  const id = `${first}-${last}`;
  const read = (what, value) => (reads.push(`${what} ${id}`), value);
  const summary = async () => read('summary', summarize(bytes));
  const fields = { id, first, last, count: seqs.length, summary };
  return Object.defineProperty(fields, 'blob', { get: () => read('blob', new Blob([bytes])) });
}

async function list(search, chunks) {
  await search.run(chunks, control);
  return new Listing(search.matches(chunks));
}

const searchFor = (text) => new Search(parseFilter(text, 0).filter);
const seqsIn = async (listing, start, end) => (await listing.read(start, end)).map(({ seq }) => seq);

test('the newest rows need only the newest chunk', async () => {
  const reads = [];
  const listing = await list(searchFor(''), [chunk(11, 20, reads), chunk(1, 10, reads)]);
  expect([listing.count, await seqsIn(listing, 0, 3)]).toEqual([20, [20, 19, 18]]);
  expect(reads).toEqual(['summary 11-20', 'blob 11-20']);
});

test('a column filter reads no lines, and its listing runs across chunks', async () => {
  const reads = [];
  const listing = await list(searchFor('operation:create_refund'), [chunk(11, 20, reads), chunk(1, 10, reads)]);
  expect(reads.filter((read) => read.startsWith('blob'))).toEqual([]);
  expect(await seqsIn(listing, 3, 7)).toEqual([14, 12, 10, 8]);
  expect([await listing.placeOf(8), await listing.placeOf(9)]).toEqual([6, -1]);
  const { facets, histogram } = await overviewOf(listing.matches, control.signal);
  expect([...facets.get('operation')]).toEqual([['create_refund', 10]]);
  expect([...histogram.bars.values()]).toEqual(Array(10).fill([1, 0, 0, 0, 0]));
});

test('a new record under a text filter costs only its chunk', async () => {
  const reads = [];
  const [search, old] = [searchFor('refund'), chunk(1, 10, reads)];
  expect((await list(search, [chunk(11, 11, reads), old])).count).toBe(5);
  reads.length = 0;
  expect((await list(search, [chunk(11, 12, reads), old])).count).toBe(6);
  expect([...new Set(reads)]).toEqual(['summary 11-12', 'blob 11-12']);
});
