import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/deciding';
import { explainDecision } from '../../policy/explain/explain';
import { decide } from './decide';
import { toNumber } from '../call/decimals';
import { History } from './history';
import { historyNeeds } from './history/needs';
import { Series } from './history/series';
import { parseOrThrow } from '../syntax/parse';

const effects = (world) => world.sealed.map(({ record }) => record.decision.effect).join(' ');

test('sums are those of a plain scan, in whatever order calls are added', () => {
  const call = fc.record({
    imported: fc.boolean(),
    agent: fc.constantFrom('a', 'a', 'a', 'b'),
    run: fc.constantFrom('r', 's', undefined),
    second: fc.option(fc.nat(30), { nil: undefined }),
    key: fc.constantFrom(1, 1, 1, '1'),
    cents: fc.integer({ min: -50, max: 999 }),
    order: fc.nat(),
  });
  const [byTime, byRun] = ['sum(n of pay with same key in 10s)', 'sum(n of pay in this run)'];
  const shorter = byTime.replace('10s', '4s');
  const policy = parseOrThrow(`block pay when ${shorter} + ${byTime} + ${byRun} >= 0`);
  const sentOf = ({ imported, agent, run, second, key, cents }, ticket) => ({
    ticket,
    imported,
    time: second === undefined ? undefined : new Date(second * 1000).toISOString(),
    action: {
      value: { service: 's', operation: 'pay', agent, run, arguments: { key, n: cents / 100 } },
      masked: [],
      cut: [],
    },
  });
  const agrees = (drawn) => {
    // Only an imported call can lack a time.
    const calls = drawn.map((each) => (each.imported ? each : { ...each, second: each.second ?? 0 }));
    const history = new History(policy);
    const shuffled = [...calls.entries()].sort(([, a], [, b]) => a.order - b.order);
    for (const [index, each] of [...shuffled, ...shuffled]) history.add(sentOf(each, index + 1));
    for (const [seen, now] of calls.entries()) {
      const { action, time, imported } = sentOf(now, 0);
      const { values } = decide(
        policy,
        { action: action.value, stored: action },
        { history, seen, time, imported },
        explainDecision,
      ).value;
      const past = calls.slice(0, seen).filter((each) => each.imported === imported && each.agent === now.agent);
      const inRun = (each) => now.run !== undefined && each.run === now.run;
      const near = (each, seconds) =>
        each.second === undefined || now.second === undefined
          ? inRun(each)
          : each.second > now.second - seconds && each.second <= now.second;
      const sum = (some) => some.reduce((total, { cents }) => total + Math.max(0, cents), 0) / 100;
      expect(values).toEqual({
        [shorter]: sum(past.filter((each) => each.key === now.key && near(each, 4))),
        [byTime]: sum(past.filter((each) => each.key === now.key && near(each, 10))),
        [byRun]: now.run ? sum(past.filter(inRun)) : null,
      });
    }
  };
  fc.assert(fc.property(fc.array(call, { maxLength: 150, size: 'max' }), agrees), { seed: 5, numRuns: 40 });
});

test('a long series is right while entries keep arriving late, with times in or out of order', () => {
  for (const timeOf of [(ticket) => ticket >> 1, (ticket) => (ticket * 7919) % 500]) {
    const [series, entries] = [new Series(), []];
    for (let step = 0; step < 1000; step++) {
      const ticket = 1 + (step ^ 37);
      entries.push({ ticket, time: timeOf(ticket), amount: step % 13 });
      series.add(entries.at(-1));
      const window = { seen: step + 20, after: (step * 31) % 400, until: ((step * 31) % 400) + 90 };
      const inside = entries.filter(
        (each) => each.ticket <= window.seen && each.time > window.after && each.time <= window.until,
      );
      expect(toNumber(series.total(window))).toBe(inside.reduce((sum, { amount }) => sum + amount, 0));
    }
  }
});

test('calls under way count, decimals are exact, and a window leaves out its first instant', async () => {
  const world = await memoryGuard('block pay when sum(n of pay in 1m) + n > 0.3\nallow *');
  await world.start('pay', { n: 0.1 });
  await world.call('pay', { n: 0.2 });
  await world.wait(59_999);
  await world.call('pay', { n: 0.01 });
  await world.wait(1);
  await world.call('pay', { n: 0.3 });
  expect(effects(world)).toBe('allow block allow');
});

test.each([
  ['a value that is not a number', '', { n: '5' }, 'whose n is not a number'],
  ['a masked value', 'mask n', { n: 5 }, 'masked in an earlier call'],
  ['a masked "with same" value', 'mask key', { key: 2, n: 5 }, 'masked in this call'],
])('a sum over %s is an error', async (_, line, args, error) => {
  const world = await memoryGuard(`allow tip\nallow pay when sum(n of tip with same key in 1d) < 99\n${line}`);
  await world.call('tip', { key: 1, ...args });
  await world.call('pay', { key: 1 });
  expect(world.sealed[1].record.decision).toMatchObject({ effect: 'block', error: expect.stringContaining(error) });
});

test("an agent cannot hide an amount from a budget by sending the argument's name as a password", async () => {
  const world = await memoryGuard('allow pay when sum(amount_cents of pay in 1d) < 100');
  for (let calls = 0; calls < 2; calls++) await world.call('pay', { amount_cents: 500, password: 'amount_cents' });
  expect(effects(world)).toBe('allow block');
});

test("nor a call from its run by sending the run's name as one", async () => {
  const world = await memoryGuard('allow tip\nallow pay when count(tip in this run) = 0');
  const run = 'session-20260328';
  await world.call('tip', { password: run }, { run });
  await world.call('pay', {}, { run });
  expect(effects(world)).toBe('allow block');
  expect(world.sealed[0].record.action).toMatchObject({ run, arguments: { password: '[masked]' } });
});

test('historyNeeds says what has to be loaded', () => {
  expect(historyNeeds(parseOrThrow('allow *'))).toBeUndefined();
  const needs = historyNeeds(parseOrThrow('ask * when count(get_* in 2h) + count(a in 1m) + count(b in this run) > 9'));
  expect([needs.windowMs, needs.byRun, needs.covers('get_x'), needs.covers('c')]).toEqual([
    7_200_000,
    true,
    true,
    false,
  ]);
});

test('a key that could be any value counts for each of two windows over the same calls', async () => {
  const rule = (operation, window) => `block ${operation} when count(look with same card in ${window}) > 0\n`;
  const world = await memoryGuard(`${rule('tip', '1h')}${rule('pay', '1d')}allow *`);
  await world.call('pay', { card: 'c' });
  await world.call('look', { card: 'a', Card: 'b' });
  for (const operation of ['tip', 'pay']) await world.call(operation, { card: 'c' });
  expect(effects(world)).toBe('allow allow block block');
});
