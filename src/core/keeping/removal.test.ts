import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS } from '../call/durations';
import { parseOrThrow } from '../syntax/parse';
import { stepsOfDays, stepsOfStudio, withReading } from './clock-steps';
import { cautionsFor, describeRemoval, dueByClock, expired, parseKeep } from './removal';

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
    cautionsFor(last, next, { keep: 7, now, ...terms }).map(({ kind }) => kind);
  const lookingBack = (window) => ({ policy: parseOrThrow(`block * when count(* in ${window}) > 1`) });
  expect(kinds({})).toEqual([]);
  expect(kinds(lookingBack('7d'))).toEqual([]);
  expect(kinds(lookingBack('169h'))).toEqual(['history']);
  expect(kinds({}, ['2026-02-21', undefined])).toEqual(['everything']);
});

const START = Date.parse('2026-03-01T09:00:00.000Z');
const at = (day) => new Date(START + day * DAY_MS).toISOString();
const daily = (from, to) => Array.from({ length: to - from + 1 }, (_, day) => ({ day: at(from + day).slice(0, 10) }));

test('no one leap, of any size and among any pauses, lets a day go unasked before it is old', () => {
  const pauses = fc.array(fc.constantFrom(0.05, 0.6, 1, 2.7, 3.7, 15), { minLength: 1, maxLength: 25 });
  const leaps = fc.double({ min: 0.01, max: 200, noNaN: true });
  const safe = fc.property(
    pauses,
    fc.nat(),
    leaps,
    fc.nat(),
    fc.integer({ min: 1, max: 40 }),
    (all, from, leap, to, keep) => {
      let [day, seen, steps] = [0, at(0), []];
      for (const [look, pause] of all.entries()) {
        day += pause;
        const isAhead = look >= from % all.length && look <= to % (2 * all.length);
        const now = at(day + (isAhead ? leap : 0));
        [steps, seen] = [withReading(steps, seen, now), now];
        const { going, asks } = dueByClock(daily(-50, 0), { keep, now, clock: stepsOfStudio(steps) });
        if (!asks) expect(going.length).toBeLessThanOrEqual(expired(daily(-50, 0), keep, at(day)).length);
      }
    },
  );
  fc.assert(safe, { seed: 19, numRuns: 300 });
});

test('a year of weekends and a holiday asks nothing, and keeps a day only that much longer', () => {
  let [seen, steps] = [at(0), []];
  for (let day = 1; day < 365; day++) {
    if (day % 7 > 4 || (day > 100 && day < 115)) continue;
    [steps, seen] = [withReading(steps, seen, at(day)), at(day)];
    const { waiting, asks } = dueByClock(daily(0, day), { keep: 30, now: seen, clock: stepsOfStudio(steps) });
    expect(asks).toBeFalsy();
    expect(waiting.length).toBeLessThanOrEqual(day > 100 && day < 170 ? 18 : 3);
  }
  expect(steps.length).toBeLessThan(5);
});

test('the command finds a leap anywhere among the days, and before today', () => {
  const due = (journal, today) => {
    const clock = stepsOfDays(journal, 90, at(today));
    const { going, asks } = dueByClock(journal, { keep: 90, now: at(today), clock });
    return asks ? 'asks' : going.length;
  };
  expect(due(daily(-99, 0), 0)).toBe(9);
  for (const leap of [2, 10, 60]) {
    expect(due(daily(-99, 0), leap)).toBe(9);
    expect(due([...daily(-99, 0), ...daily(leap, leap + 1)], leap + 1)).toBe(10);
  }
  expect(due(daily(-99, 0), 120)).toBe('asks');
});
