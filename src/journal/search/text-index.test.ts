import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSeqs } from '../../../tests/finding';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { hashOf } from '../../../tests/small-journal';
import { derive } from './derive';
import { parseFilter } from './filter';
import { allRows } from './match-summary';
import { summarize } from './summary';
import { quoted } from '../../core/call/visible';
import { indexQuery, narrowByIndex } from './text-index';

const UNITS = [...'abAB01:.- "\\\n/ßẞİıiſSkKΣςσµé张😀𐐀𐐨', 'e\u0301', '\\u0061', '\\n'];
const text = fc.string({ unit: fc.constantFrom(...UNITS), minLength: 4, maxLength: 14 });
const hex = fc.string({ unit: fc.constantFrom(...'0123456789abcdef-'), minLength: 8, maxLength: 40 });
const escapeAll = (json) => json.replace(/[a-z\u0080-\uffff](?=[^"]*"\})/g, unicodeEscape);
const unicodeEscape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const nested = (value, times) => (times === 0 ? value : nested(JSON.stringify({ k: value }), times - 1));

const PLACES = [
  (value) => ({ action: { arguments: { k: value } } }),
  (value) => ({ action: { arguments: { [value]: [1, null] } } }),
  (value) => ({ action: { arguments: { id: value, time: value } } }),
  (value) => ({ action: { labels: { k: value }, agent: value } }),
  (value) => ({ outcome: { status: 'ok', answer: nested(value, 2) } }),
  (value) => ({ outcome: { status: 'ok', answer: escapeAll(JSON.stringify({ k: value.replace(/[\\"\n]/g, '') })) } }),
  ...['id', 'hash', 'prev', 'time', 'other'].map((name) => (value) => ({ [name]: value })),
];

// `findSeqs` fails wherever a search with the index and one without it differ.
test('the index never rules out a match: any stretch of any text, in any place and letter case', () => {
  const spell = fc.constantFrom(
    String,
    (each) => each.toUpperCase(),
    (each) => each.toLowerCase().normalize('NFC'),
  );
  const placed = fc.array(fc.tuple(fc.constantFrom(...PLACES), fc.oneof(text, hex)), { minLength: 1, maxLength: 12 });
  let found = 0;
  const property = fc.property(placed, fc.nat(5), fc.nat(12), spell, (values, from, more, respell) => {
    const records = values.map(([place, value], seq) => sampleRecord(seq + 1, place(value)));
    const [, value] = values[0];
    const part = respell([...value].slice(from, from + 4 + more).join('') || value);
    for (const term of [quoted(part), `-${quoted(part)}`, `k:${quoted(respell(value))}`, `answer.k:=${quoted(value)}`])
      if (parseFilter(term, 0).problems.length === 0 && findSeqs(term, records).includes(1)) found++;
  });
  fc.assert(property, { seed: 16, numRuns: 1500 });
  expect(found).toBeGreaterThan(1500);
});

test('a value is found under any depth of JSON in text', () => {
  const answer = nested('{"k":"\\u006eeedle"}', 6);
  const records = [sampleRecord(1), sampleRecord(2, { outcome: { status: 'ok', answer } })];
  expect(findSeqs('answer.k.k.k.k.k.k.k:needle', records)).toEqual([2]);
});

const many = Array.from({ length: 1000 }, (_, at) =>
  sampleRecord(at + 1, { hash: hashOf(`${at}`), action: { arguments: { order: `ord-${7919 * at}`, who: 'Zoë' } } }),
);
const bytes = bytesOf(many);
const { summary, index } = derive(bytes);
const rowsToRead = (term, given = index) =>
  narrowByIndex(allRows(1000), summary, indexQuery(parseFilter(term, 0).filter.line), given).length;

test.each([`ORD-${7919 * 500}`, `order:ord-${7919 * 500}`, many[500].hash, many[500].hash.slice(5, 25)])(
  'a search for %s reads one block of eight',
  (term) => {
    expect(findSeqs(term, many)).toEqual([501]);
    expect(rowsToRead(term)).toBeLessThan(130);
  },
);

test('an absent text reads nothing, and a short one, a range or another chunk’s index rules nothing out', () => {
  expect(['chargeback', 'zoë', 'order:>5', '-chargeback'].map((term) => rowsToRead(term))).toEqual([
    0, 1000, 1000, 1000,
  ]);
  expect(rowsToRead('chargeback', derive(bytes.subarray(1)).index)).toBe(1000);
});

test('an index whose table is not one rules nothing out', () => {
  for (const table of [undefined, 'table', [0], new Uint8Array(1)])
    expect(rowsToRead('chargeback', { ...index, table })).toBe(1000);
});

test('it takes a twentieth of the lines’ size, and comes with the plain summary', () => {
  expect(index.table.length).toBe(Math.ceil(bytes.length / 20));
  expect(summary).toEqual(summarize(bytes));
});
