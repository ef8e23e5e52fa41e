// Live, after a reload and in replay, a decision is the same.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { memoryGuard } from '../../../../tests/memory-guard';
import { explainDecision } from '../../../policy/explain/explain';
import { replay } from '../../../policy/replay/replay';
import { parseRecord } from '../../journal/lines';
import { parseOrThrow } from '../../syntax/parse';
import { decide } from '../decide';
import { HistoryLoader } from './loader';

const DAY = 86_400_000;
const CARD = '4242424242424242';
const effects = (world) => world.records.map(({ decision }) => decision.effect).join(' ');

/** The world's journal with a segment for each day. `lineOf` may damage a line, or drop it. */
function stored(
  world,
  { lineOf = ({ line }) => line, start = 1, removed = undefined, changed = undefined, dayOf = (day) => day } = {},
) {
  const days = new Map();
  for (const sealed of world.sealed.slice(start - 1)) {
    const day = sealed.record.time.slice(0, 10);
    if (lineOf(sealed) !== undefined) days.set(day, [...(days.get(day) ?? []), sealed]);
  }
  const chunks = [...days.values()];
  const records = (key) => chunks[key - 1].map((sealed) => parseRecord(lineOf(sealed))).filter(Boolean);
  const { state } = world.store.contents;
  const source = {
    loaded: [],
    state: { ...state, changed, chain: { ...state.chain, start: { seq: start }, removed } },
    read: async () => ({
      state: source.state,
      segments: [...days].map(([day, lines], at) => ({
        key: at + 1,
        day: dayOf(day),
        count: lines.length,
        first: lines[0].record.seq,
        last: lines.at(-1).record.seq,
      })),
      tail: [],
      pending: world.pending().map(({ draft }) => draft),
    }),
    outline: async (key) => ({ runs: records(key).map(({ action }) => action.run), operations: [], from: 0, to: 0 }),
    records: async (key) => source.loaded.push(key) && records(key),
  };
  return source;
}

/** What a tab that has just opened would decide. */
async function afterReload(
  text,
  world,
  source,
  args,
  { run = 'r-1', agent = 'shop', loader = new HistoryLoader(parseOrThrow(text), source, 'live') } = {},
) {
  const time = new Date(world.now()).toISOString();
  await loader.prepare(source.state, [{ run, time }]);
  const action = { service: 'shop', operation: 'pay', agent, run, arguments: args };
  const past = {
    history: loader.history,
    seen: source.state.ticket,
    sealed: source.state.chain.head.seq,
    time,
    imported: false,
  };
  return decide(parseOrThrow(text), { action, stored: { value: action, masked: [], cut: [] } }, past, explainDecision)
    .value;
}

const TESTS = [
  'count(pay with same order in 1d) > 0',
  'count(pay with same order in 3d) > 1',
  'count(get with same order where it.outcome = "ok" in this run) = 0',
  'count(get where it.answer.total > 4 in 2d) = 1',
  'sum(n of * where it.outcome != "error" in 1d) + n > 9',
  'sum(n of pay with same order, n in this run) > 3',
  'answer(get with same order in this run).total < n',
  'answer(* where it.answer.total is present in 1d).total > 4',
  'answer(get in 1d).token is missing',
  'count(* where it.order = "order-10001" and it.n > 1 in 1d) > 1',
];
const rule = fc
  .tuple(fc.constantFrom('allow', 'ask', 'block'), fc.constantFrom(...TESTS))
  .map(([effect, test]) => `${effect} pay when ${test}`);
const rules = fc.array(rule, { minLength: 1, maxLength: 3 });
const policyText = fc
  .tuple(rules, rules)
  .map(([others, own]) => ['for helper', ...own, 'allow *', 'for *', ...others, 'allow *'].join('\n'));
const args = fc.record({ order: fc.constantFrom('order-10001', 'order-10002', CARD), n: fc.constantFrom(1, 5) });
const answer = fc.constantFrom(
  { total: 3 },
  { total: 8 },
  '{"total": 6}',
  'Not found',
  { token: 'order-10001' },
  { total: 'x' },
);
const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.tuple(
      fc.constant('start'),
      fc.constantFrom('pay', 'get'),
      args,
      fc.record({
        run: fc.constantFrom('r-1', 'r-1', 'r-2'),
        agent: fc.constantFrom('shop', 'shop', 'shop', 'helper'),
      }),
    ),
  },
  {
    weight: 4,
    arbitrary: fc.tuple(fc.constant('reply'), fc.nat(3), answer, fc.constantFrom('ok', 'ok', 'error', 'not-sent')),
  },
  fc.tuple(fc.constant('answer'), fc.constant({ verdict: 'approved' })),
  fc.constant(['reload']),
  fc.tuple(fc.constant('wait'), fc.constantFrom(1000, DAY / 2)),
);

test('a live decision is the one that a new tab would make, and the one that replay makes', async () => {
  let compared = 0;
  const agree = async (text, steps, size) => {
    const world = await memoryGuard(text);
    for (const [name, ...given] of steps) {
      const [operation, values, call] = given;
      const comparable = name === 'start' && operation === 'pay' && values.order !== CARD;
      const fresh = comparable && (await afterReload(text, world, stored(world), values, call));
      const known = new Set([...world.records, ...world.pending().map(({ draft }) => draft)].map(({ id }) => id));
      await world[name](...given);
      if (!fresh) continue;
      const { decision } = [...world.records, ...world.pending().map(({ draft }) => draft)].find(
        ({ id }) => !known.has(id),
      );
      expect([decision.effect, decision.rule, decision.error, decision.sources]).toEqual([
        fresh.effect,
        fresh.rule,
        fresh.error,
        fresh.sources,
      ]);
      compared++;
    }
    const policy = parseOrThrow(text);
    const unchanged = { changed: 0, 'other-rule': 0, approval: 0 };
    expect((await replay(policy, world.source({ size }))).counts).toMatchObject({ ...unchanged, undetermined: 0 });
    // Without the policy's text, replay cannot take a record's word for how a rule went.
    expect((await replay(policy, { ...world.source({ size }), policies: new Map() })).counts).toMatchObject(unchanged);
  };
  await fc.assert(
    fc.asyncProperty(policyText, fc.array(step, { maxLength: 40, size: 'max' }), fc.integer({ min: 1, max: 5 }), agree),
    { seed: 17, numRuns: 60 },
  );
  expect(compared).toBeGreaterThan(100);
}, 120_000);

describe('a masked value stops only the calls that could have matched it', () => {
  const ONCE = 'block pay when count(pay with same order in 1d) > 0\nallow *';

  test('an order that an answer repeats as a token', async () => {
    const world = await memoryGuard(ONCE);
    await world.start('pay', { order: 'order-10001' });
    await world.reply(0, { token: 'order-10001' });
    await world.reload();
    for (const order of ['order-10002', 'order-10001']) await world.call('pay', { order });
    expect(effects(world)).toBe('allow allow block');
  });

  test('an order that looks like a card number', async () => {
    const world = await memoryGuard('allow *');
    await world.call('pay', { order: CARD });
    await world.save(ONCE);
    await world.call('pay', { order: 'order-10002' });
    await world.save(`${ONCE}\nunmask order`);
    await world.call('pay', { order: CARD });
    expect(effects(world)).toBe('allow allow block');
    expect(world.records[0].action.arguments.order).toBe('[masked]');
  });

  test('a masked part of an answer', async () => {
    const world = await memoryGuard(
      'let a = answer(get in 1h)\nallow get\nallow pay when a.user.tier = 1\nallow tip when a.user.password = "x"',
    );
    await world.start('get', {});
    await world.reply(0, JSON.stringify({ user: { tier: 1, password: 'correct-horse-9' } }));
    for (const operation of ['pay', 'tip']) await world.call(operation, {});
    expect(effects(world)).toBe('allow allow block');
    expect(world.records[1].decision.sources).toEqual({ 'a.user.tier': 1 });
    expect(world.records[2].decision.error).toContain('masked in an earlier call');
  });
});

test('an outcome counts only once its record is sealed', async () => {
  const world = await memoryGuard('block pay when count(get where it.outcome = "ok" in this run) = 0\nallow *');
  await world.start('get', {});
  await world.call('pay', {});
  await world.reply();
  await world.call('pay', {});
  expect(effects(world)).toBe('block allow allow');
  expect(world.records[0].decision.unknown).toContain('is 0 to 1, because an earlier call may or may not count');
});

describe('with four days of one payment each', () => {
  const budget = (window, most = 99) => `allow pay when sum(n of pay in ${window}) <= ${most}`;
  async function fourDays() {
    const world = await memoryGuard('allow *');
    for (let day = 0; day < 4; day++) {
      await world.wait(DAY);
      await world.call('pay', { n: 10 }, { run: `day-${day}` });
    }
    return world;
  }

  test.each([
    [
      'an unreadable line',
      { lineOf: ({ record, line }) => (record.seq === 2 ? line.slice(9) : line) },
      30,
      'absent or unreadable',
    ],
    [
      'an absent segment',
      { lineOf: ({ record, line }) => (record.seq === 2 ? undefined : line) },
      30,
      'absent or unreadable',
    ],
    ['a record that the check found changed', { changed: [[2, 2]] }, 30, 'absent or unreadable'],
    ['retention', { start: 3, removed: { seq: 2, day: '2026-03-30' } }, 20, 'retention has removed'],
  ])('%s makes a total that reaches it a lower bound', async (_, damage, least, cause) => {
    const world = await fourDays();
    const decided = (text) => afterReload(text, world, stored(world, damage), {});
    const { effect, tried } = await decided(budget('30d'));
    expect([effect, tried[0].why]).toEqual([
      'block',
      expect.stringMatching(`is at least ${least}, because .*${cause}`),
    ]);
    expect((await decided(`ask pay when sum(n of pay in 30d) > 15`)).unknown).toBeUndefined();
    expect((await decided(budget('1d'))).effect).toBe('allow');
    expect((await decided(budget('this run'))).effect).toBe('allow');
  });

  test('only the segments in reach are read, also after a clock that was ahead', async () => {
    const world = await fourDays();
    const [text, source] = [budget('25h', 15), stored(world)];
    const loader = new HistoryLoader(parseOrThrow(text), source, 'live');
    await loader.prepare(source.state, [{ time: '2030-01-01T00:00:00.000Z' }]);
    expect((await afterReload(text, world, source, {}, { loader })).tried[0].why).toContain('= 20, not <= 15');
    // The lines of one more show that the window begins after them.
    expect(source.loaded).toEqual([4, 3, 2]);
  });

  test('a catalog that gives the wrong days hides no call from a total', async () => {
    const world = await fourDays();
    const source = stored(world, { dayOf: () => '2020-01-01' });
    expect((await afterReload(budget('25h', 15), world, source, {})).tried[0].why).toContain('= 20, not <= 15');
  });
});
