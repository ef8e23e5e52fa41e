import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readMoment, spellMoment } from './read-time';

beforeEach(() => void vi.stubEnv('TZ', 'America/New_York'));
afterEach(() => void vi.unstubAllEnvs());

const NOW = Date.parse('2026-12-10T15:00Z');

test.each([
  ['7d', '2026-12-03T15:00Z', 0],
  ['1h30m', '2026-12-10T13:30Z', 0],
  ['2 Weeks ago', '2026-11-26T15:00Z', 0],
  ['yesterday', '2026-12-09T05:00Z', 24 * 60],
  ...['2026-12-01', '2026/12/1', '20261201', '1 Dec 2026', 'December 1st, 2026', 'dec-1'].map((text) => [
    text,
    '2026-12-01T05:00Z',
    24 * 60,
  ]),
  ['25.11.2026', '2026-11-25T05:00Z', 24 * 60],
  ['dec 25', '2025-12-25T05:00Z', 24 * 60],
  ['2026-11-01', '2026-11-01T04:00Z', 25 * 60],
  ['2026-12-01 2:30 pm', '2026-12-01T19:30Z', 1],
  ['2026-12-01T14:30+0100', '2026-12-01T13:30Z', 1],
  ['9:15', '2026-12-10T14:15Z', 1],
])('%s starts at %s and lasts %d minutes', (text, iso, minutes) => {
  const start = Date.parse(iso);
  expect(readMoment(text, NOW)).toEqual({ ok: true, start, end: start + minutes * 60_000 });
});

test.each(['7', '7x', '2026-02-30', '2026-12-01T25:00', 'soon', '03/04/2026'])('%s is refused', (text) => {
  expect(readMoment(text, NOW)).toMatchObject({ ok: false, message: expect.stringContaining(text) });
});

test('spells a time as briefly as it can, and in UTC in the hour that repeats', () => {
  const spelled = (iso, side) => spellMoment(Date.parse(iso), side);
  expect(spelled('2026-12-02T05:00Z', 'until')).toBe('2026-12-01');
  expect(spelled('2026-12-02T05:30Z', 'since')).toBe('2026-12-02T00:30');
  expect(spelled('2026-11-01T06:30Z', 'since')).toBe('2026-11-01T06:30:00.000Z');
});
