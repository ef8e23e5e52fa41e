import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { argumentPaths, importedIds, sameSummary, summarize } from './summary';

const imported = { format: 'openai-chat', file: 'a.json' };
const records = [
  sampleRecord(5, { action: { run: 'r-1', arguments: { items: [{ id: 1 }, { id: 2, note: '张' }] } } }),
  sampleRecord(6, { action: { run: 'r-1', operation: 'create_refund', time: '2020-01-01T00:00:00.000Z' }, imported }),
  sampleRecord(7, { action: { arguments: JSON.parse('{"__proto__": 1, "items": []}') } }),
];

test('gives the count, range, runs, operations, times and imported ids', () => {
  const summary = summarize(bytesOf(records));
  expect(summary).toMatchObject({ count: 3, first: 5, last: 7, runs: ['r-1'] });
  expect(summary.operations).toEqual(['get_order', 'create_refund']);
  expect([...summary.times]).toEqual([records[0].time, '2020-01-01', records[2].time].map(Date.parse));
  expect([...importedIds(summary)]).toEqual([records[1].id]);
});

test('finds each record among a byte-order mark, CRLF, blank and unreadable lines, with no last LF', () => {
  const [a, b, c] = records.map((record) => JSON.stringify(record));
  const bytes = new TextEncoder().encode(`\uFEFF${a}\r\n\r\n  \n{"torn\n${b}\r\n[1]\n${c}`);
  const { offsets, count, unreadable } = summarize(bytes);
  const rowAt = (row) => JSON.parse(new TextDecoder().decode(bytes.subarray(offsets[2 * row], offsets[2 * row + 1])));
  expect([count, unreadable]).toEqual([3, 2]);
  expect([0, 1, 2].map(rowAt)).toEqual(records);
});

test('takes members of the wrong type as absent', () => {
  const odd = sampleRecord(1, { action: { run: 7 }, decision: { rule: 'x' }, person: null, webhooks: [{}] });
  const { count, entries } = summarize(bytesOf([odd]));
  expect([count, entries.run, entries.rule, entries.webhook]).toEqual([1, [], [], []]);
});

test('counts the calls that have each argument path', () => {
  expect(argumentPaths(summarize(bytesOf(records)))[0]).toEqual({
    operation: 'get_order',
    calls: 2,
    complete: true,
    paths: [
      [['items'], 2],
      [['items', -1], 1],
      [['items', -1, 'id'], 1],
      [['items', -1, 'note'], 1],
      [['__proto__'], 1],
    ],
  });
});

test('says so when an operation has too many paths to list', () => {
  const wide = Object.fromEntries(Array.from({ length: 600 }, (_, key) => [`k${key}`, 1]));
  const [{ paths, complete }] = argumentPaths(summarize(bytesOf([sampleRecord(1, { action: { arguments: wide } })])));
  expect([paths.length, complete]).toEqual([500, false]);
});

test('a summary equals its clone, and no longer once any member is edited', () => {
  const summary = summarize(bytesOf([...records, sampleRecord(8, { time: 'never' })]));
  expect(sameSummary(summary, structuredClone(summary))).toBe(true);
  for (const key of Object.keys(summary)) expect(sameSummary(summary, { ...summary, [key]: null })).toBe(false);
  const edited = structuredClone(summary);
  edited.codes[0]++;
  expect(sameSummary(summary, edited)).toBe(false);
});
