import { expect, test } from 'vitest';
import { parseOrThrow } from '../syntax/parse';
import { cautionsFor, describeRemoval, expired, parseKeep } from './removal';

const days = (...names) => names.map((day) => ({ day }));

test('no record younger than the days kept is removed, at any hour', () => {
  const journal = days('2026-02-26', '2026-02-27', '2026-02-28', '2026-03-01');
  expect(expired(journal, 1, '2026-03-01T00:00:00.000Z')).toEqual(days('2026-02-26', '2026-02-27'));
  expect(expired(journal, 1, '2026-03-01T23:59:59.999Z')).toEqual(days('2026-02-26', '2026-02-27'));
  expect(expired(journal, 3, '2026-03-01T12:00:00.000Z')).toEqual([]);
  expect(expired(journal, 3, '2036-03-01T12:00:00.000Z')).toEqual(journal);
});

test('an old day behind a kept one stays', () => {
  const journal = days('2026-01-01', '2026-03-01', '2026-01-02');
  expect(expired(journal, 7, '2026-03-01T12:00:00.000Z')).toEqual(days('2026-01-01'));
});

test('only a whole number of days is taken', () => {
  expect(['90', ' 7 ', '1', '36500'].map(parseKeep)).toEqual([90, 7, 1, 36_500]);
  for (const text of ['', '0', '-1', '1.5', '1e3', '90d', '36501']) expect(parseKeep(text)).toBeUndefined();
});

test('a removal names its days and records', () => {
  expect(describeRemoval({ days: ['2026-01-01', '2026-01-03'], first: 1, last: 1200 })).toBe(
    '2 days, 2026-01-01 to 2026-01-03, with 1,200 records (#1 to #1200)',
  );
  expect(describeRemoval({ days: ['2026-01-01'], first: 4, last: 4 })).toBe('1 day, 2026-01-01, with 1 record (#4)');
});

test('each reason to ask first is given only when it holds', () => {
  const now = '2026-03-01T00:00:00.000Z';
  const kinds = (terms, [last, next] = ['2026-02-21', '2026-02-22']) =>
    cautionsFor(last, next, { keep: 7, now, clockSeen: now, ...terms }).map(({ kind }) => kind);
  const lookingBack = (window) => ({ policy: parseOrThrow(`block * when count(* in ${window}) > 1`) });
  expect(kinds({})).toEqual([]);
  expect(kinds(lookingBack('7d'))).toEqual([]);
  expect(kinds(lookingBack('169h'))).toEqual(['history']);
  expect(kinds({}, ['2026-02-21', undefined])).toEqual(['everything']);
  expect(kinds({ clockSeen: '2026-02-26T00:00:00.000Z' })).toEqual([]);
  expect(kinds({ clockSeen: '2026-02-25T00:00:00.000Z' })).toEqual(['clock']);
  // The command has only the journal's days to go by.
  expect(kinds({ clockSeen: undefined }, ['2026-02-01', '2026-03-01'])).toEqual([]);
  expect(kinds({ clockSeen: undefined, keep: 90 }, ['2025-11-01', '2026-03-01'])).toEqual(['clock']);
});
