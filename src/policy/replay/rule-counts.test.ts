import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/deciding';
import { parseOrThrow } from '../../core/syntax/parse';
import { replay } from './replay';
import { ruleCountsOf } from './rule-counts';

async function countsUnder(lines, calls) {
  const world = await memoryGuard('mask pin\nblock drop\nallow *');
  for (const [agent, operation, args = {}] of calls) await world.call(operation, args, { agent });
  const policy = parseOrThrow(lines.join('\n'));
  return ruleCountsOf(await replay(policy, world.source({ size: 2 })), policy).rules;
}

test('each default has its count, and those with one effect say that they share it', async () => {
  const calls = ['a pay', 'a drop', 'b pay', 'c pay', 'c get', 'd pay'].map((call) => call.split(' '));
  const counts = await countsUnder(['allow get', 'for a', 'default ask', 'for b', 'default block'], calls);
  expect(counts).toMatchObject([
    { line: 1, decided: 1, changed: 0 },
    { line: 3, decided: 2, changed: 2, changedFrom: ['allow', 'block'], default: { isShared: false } },
    { line: 5, decided: 3, changed: 3, changedFrom: ['allow'], default: { isShared: true } },
    { line: 0, decided: 3, default: { effect: 'block', isShared: true } },
  ]);
});

test('a call that cannot be told may come to any later rule for its operation, and to the default', async () => {
  const calls = [
    ['a', 'pay', { pin: '1234' }],
    ['a', 'pay'],
  ];
  const rules = ['default ask', 'allow pay when pin = "1234"', 'allow get', 'allow p*'];
  const counts = await countsUnder(rules, calls);
  expect(counts.map(({ decided, undetermined }) => [decided, undetermined])).toEqual([
    [0, 1],
    [0, 1],
    [0, 0],
    [1, 1],
  ]);
});
