import { expect, test } from 'vitest';
import { findSeqs } from '../../../tests/finding';
import { sampleRecord } from '../../../tests/sample-records';
import { argumentTerm } from './edit';
import { facetOf, tickedIn, untick } from './facet';
import { parseFilter } from './filter';

const NOW = Date.parse('2026-12-26T12:00Z');
const times = ['01T12:00', '02T03:00', '02T15:00', '03T12:00', '04T12:00'].map((time) => `2026-12-${time}:00.000Z`);
const days = times.map((time, index) =>
  sampleRecord(index + 1, { action: { time, arguments: { amount: 100 * (index + 1), date: time.slice(0, 10) } } }),
);
const withValues = (values) => values.map((value, at) => sampleRecord(at + 1, { action: { arguments: { value } } }));

test.each([
  ['until:<2026-12-02', [1]],
  ['since:<2026-12-02', [1]],
  ['since:>2026-12-02', [4, 5]],
  ['until:>=2026-12-02', [2, 3, 4, 5]],
  ['since:=2026-12-02', [2, 3]],
  ['since:!=2026-12-02', [1, 4, 5]],
  ['since:2026-12-02 14:30', [3, 4, 5]],
  ['until:2026-12-02 2:30 pm amount:>100', [2]],
  ['since:2026-12-02..2026-12-03', [2, 3, 4]],
  ['since:"Dec 1" until:"Dec 31"', [1, 2, 3, 4, 5]],
  ['until:"Jan 5" since:"Dec 3"', [4, 5]],
  ['until:"Dec 31"', [1, 2, 3, 4, 5]],
  ['date:2026-12-02..2026-12-03', [2, 3, 4]],
  ['date:2026-12..', [1, 2, 3, 4, 5]],
  ['amount:400..200', [2, 3, 4]],
  ['amount:200..', [2, 3, 4, 5]],
  ['amount:*..400', [1, 2, 3, 4]],
  ['amount:100..200,400..500', [1, 2, 4, 5]],
  ['amount:400..1,000', [4, 5]],
  ['amount:100..100,400..500', [1, 4, 5]],
  ['#2..3', [2, 3]],
  ['#2-3', [2, 3]],
  ['amount:100-200', [1, 2]],
  ['amount:200-100', [1, 2]],
  ['-amount:150.5–300', [1, 4, 5]],
  ['amount:"100-200"', []],
  ['date:2026-12', [1, 2, 3, 4, 5]],
  ['date:2026-12-02/2026-12-03', [2, 3, 4]],
])('%s finds %j', (text, seqs) => expect(findSeqs(text, days, NOW, 'UTC')).toEqual(seqs));

test.each([
  ...['since:<7d', 'since:2026-12-01..', 'amount:100...200', 'amount:100..lots', 'amount:1..2026-12-01', 'amount:=>5'],
  ...['amount:100 - 200', 'amount:100 to 200', 'amount:100…200', 'amount:100+', 'amount:≥100', '100<amount<200'],
  ...['decision:ask, block', 'since:2026-12-01 to 2026-12-03', '(agent:a agent:b)', '!agent:a', 'rule:3..5'],
  ...['amount:1,000-2,000', 'amount:$1-$5', 'amount:1k-2k'],
  ...['amount:$1..$5', 'amount:1k..2k', 'amount:100..200,400', 'amount:[100 TO 200]', 'amount:100 .. 200', 'has:>a'],
  ...[
    'date:>2026-12-1',
    'date:2026/12/01..2026/12/03',
    'seq:last',
    'amount:100,400..500',
    'since:2026-12-03 until:2026-12-01',
  ],
])('%s is marked', (text) => expect(parseFilter(text, NOW, 'UTC').problems).not.toEqual([]));

test('a word that may be a range still finds itself, and a click on it finds nothing else', () => {
  const records = withValues(['555-1234', 600, '2026-12-02', '2026-12-02T10:00Z']);
  const finds = (text) => findSeqs(text, records);
  expect(['value:555-1234', 'value:2026-12-02'].map(finds)).toEqual([
    [1, 2],
    [3, 4],
  ]);
  expect(['555-1234', '2026-12-02'].map((value) => finds(argumentTerm(['value'], value)))).toEqual([[1], [3]]);
});

test('a day is the given zone’s', () => {
  expect(findSeqs('until:2026-12-01', days, NOW, 'America/New_York')).toEqual([1, 2]);
});

test('numbers compare by every digit, and an amount by its value', () => {
  const records = withValues(['9007199254740992', '9007199254740993', '25.00', 25, '025', '../a', 'main..dev']);
  const finds = (text) => findSeqs(`value:${text}`, records);
  expect(['>9007199254740992', '9007199254740993..', '9007199254740993'].map(finds)).toEqual([[2], [2], [2]]);
  expect(['25', '"25"', '../a', 'main..dev'].map(finds)).toEqual([[3, 4], [4], [6], [7]]);
});

test('text is found inside JSON that a text holds, and a Windows path as it is typed', () => {
  const records = withValues([String.raw`{"city": "\u6771\u4eac"}`, String.raw`C:\new\table.txt`, 'C:\new']);
  const filters = ['東京', 'value.city:東京', String.raw`"C:\new\table"`, String.raw`C:\new`];
  expect(filters.map((text) => findSeqs(text, records))).toEqual([[1], [1], [2], [2]]);
  expect(findSeqs(String.raw`value:"C:\new\table.txt"`, records)).toEqual([2]);
});

test('a facet’s value is ticked in any spelling, and unticking it leaves the others', () => {
  const effects = ['allow', 'ask', 'block'];
  expect(effects.filter(tickedIn('Decision:ask,blocked -decision:allow', 'decision'))).toEqual(['ask', 'block']);
  const facet = (column, values) => facetOf(column, new Map(values.map((value) => [value, 1])));
  expect(untick('decision:ask,block x', 'decision', 'ask', facet('decision', effects))).toBe('decision:block x');
  expect(untick('agent:a*', 'agent', 'ab', facet('agent', ['ab', 'ac', 'b']))).toBe('agent:ac');
});
