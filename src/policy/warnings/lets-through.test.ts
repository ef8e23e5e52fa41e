import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/memory-guard';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { parseOrThrow } from '../../core/syntax/parse';
import { addSeen } from '../../journal/search/seen-arguments';
import { summarize } from '../../journal/search/summary';
import { warningsFor } from './warnings';

const recorded = new Map();
const calls = [
  [{ amount: 5, to: 'a', path: 'a', url: 'a', cc: 'b' }, 'Paid'],
  [{ amount: 5, to: 'a', path: 'a', url: 'a' }, 'Error: no funds'],
];
const records = calls.map(([args, answer], at) =>
  sampleRecord(at + 1, { action: { operation: 'transfer', arguments: args }, outcome: { status: 'ok', answer } }),
);
addSeen(recorded, summarize(bytesOf(records)));
const warningsOf = (text) => warningsFor(parseOrThrow(text), { recorded, webhooks: [], kept: { days: 90 } });

test.each([
  'allow tranfser',
  'ask tranfser',
  'allow transfer when to = "a*"',
  'block transfer when to != "a*"',
  'block transfer when not path inside "/srv/*"',
  'allow transfer when host(url) = "Example.com"',
  'block transfer when amuont > 5',
  'block transfer when cc = "x"',
  'block transfer when to contains ["a", "b"]',
  'block transfer when sum(amount of transfer in 365d) > 5',
  'block transfer when count(tranfser in 1d) = 0',
  'block transfer\nallow transfer when amount < 5',
  'for *\nblock *\nfor a\nallow *',
])('the advice on %j says that it lets more through', (text) => {
  expect(warningsOf(text).map(({ help }) => help)).toEqual([
    expect.stringMatching(/lets? (more calls through|it past)/),
  ]);
});

test.each([
  'block tranfser',
  'default allow\nask tranfser',
  'block transfer when to = "a*"',
  'allow transfer when to != "a*"',
  'block transfer when path like "*.env"',
  'allow transfer\nblock transfer when amount > 5',
])('the advice on %j only stops more, and does not say so', (text) => {
  expect(warningsOf(text).map(({ help }) => help)).toEqual([expect.not.stringContaining('through')]);
});

test('a budget of successes is told of the failures that it takes for successes', () => {
  expect(warningsOf('block transfer when sum(amount of transfer where it.outcome = "ok" in 1d) > 5')).toMatchObject([
    {
      message: expect.stringContaining('1 recorded call answered with an error'),
      help: expect.stringContaining('failed'),
    },
  ]);
});

test('a call with no run is told to send one, and not how to switch the rule off', async () => {
  const world = await memoryGuard('block pay when count(look in this run) = 0\nallow *');
  await world.call('pay', {}, { run: undefined });
  expect(world.results[0].reason).toContain('The agent sent no run');
  expect(JSON.stringify(world.records)).not.toContain('is present');
});
