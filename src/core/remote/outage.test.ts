import { describe, expect, test } from 'vitest';
import { memoryGuard, settled } from '../../../tests/memory-guard';
import { abandonedAt } from '../guard/recovery';
import { History } from '../policy/history';
import { pastCall } from '../policy/history/calls';
import { keyOf } from '../policy/history/keys';
import { askedAction } from '../journal/record';
import { parseOrThrow } from '../syntax/parse';

const RELAY = { via: 'relay' };
const NAMES = { id: 'a', service: 'bank', operation: 'pay', agent: 'coder', run: 'r' };
const ASK = { ...NAMES, arguments: { amount: 5, password: 'correct-horse-battery' } };
const BUDGET = 'block pay when count(pay in 1d) >= 1\nallow pay';
const HOUR = 60 * 60_000;

async function studio(policy) {
  const world = await memoryGuard(policy);
  return Object.assign(world, {
    ask: (change = {}, tab = world.tab, gone = new AbortController().signal) =>
      tab.remote.ask({ ...ASK, ...change }, RELAY, gone),
    report: (message, caller = RELAY) => world.tab.remote.report('a', message, caller),
    note: (change = {}) =>
      world.tab.remote.note(
        { kind: 'ask', ...NAMES, time: world.now(), until: world.now(), reason: 'No tab is open.', ...change },
        RELAY,
      ),
  });
}

describe('a call that no tab decided', () => {
  test('is blocked by the guard, at its own time and masked, once however often it is handed over', async () => {
    const world = await studio(`notify ops on blocked\n${BUDGET}`);
    const time = world.now();
    await world.wait(HOUR);
    await world.note({ time, message: ASK });
    await world.note({ time });
    expect(await world.ask()).toMatchObject({ effect: 'block', reason: expect.stringContaining('No tab is open.') });
    expect(world.records).toMatchObject([
      {
        action: { time: new Date(time).toISOString(), arguments: { amount: 5, password: '[masked]' } },
        decision: { effect: 'block', by: 'guard' },
        outcome: { status: 'not-sent', outage: 'relay' },
        webhooks: ['ops'],
      },
    ]);
  });

  test('and that only a note knows of has no arguments, and takes nothing from a budget', async () => {
    const world = await studio(BUDGET);
    await world.note({ call: 'toolu_1' });
    expect(world.records[0].action).toMatchObject({ arguments: '[not captured]', labels: { call: 'toolu_1' } });
    expect(world.records[0].outcome).toEqual({ status: 'not-sent', outage: 'note' });
    expect((await world.ask()).refused).toBeUndefined();
    expect((await world.ask({ id: 'b' })).effect).toBe('allow');
  });

  test('is counted if it did not fit', async () => {
    const world = await studio(BUDGET);
    for (let times = 0; times < 2; times++) await world.note({ kind: 'overflow', id: 'overflow-1', calls: 1200 });
    expect(world.records).toMatchObject([{ action: { arguments: { calls: 1200 } }, outcome: { outage: 'count' } }]);
  });

  test.each([{ kind: 'other' }, { time: 'today' }, { until: null }, { agent: 7 }, { kind: 'overflow' }])(
    'is not made up from a damaged note: %j',
    async (change) => {
      const world = await studio(BUDGET);
      expect(await world.note(change)).toMatchObject({ refused: 'malformed' });
      expect(world.records).toEqual([]);
    },
  );
});

describe('a note is joined to its call', () => {
  test('so an allow that never arrived is not-sent, did not fail, and gives its share of the budget back', async () => {
    const world = await studio(`notify ops on failed\n${BUDGET}`);
    await world.ask();
    await world.reload();
    await world.note();
    expect(world.records).toMatchObject([
      { action: { arguments: { amount: 5 } }, outcome: { status: 'not-sent', note: 'No tab is open.' }, webhooks: [] },
    ]);
    expect((await world.ask({ id: 'b' })).effect).toBe('allow');
  });

  test('so a dead question ends at once', async () => {
    const world = await studio('ask pay');
    const answer = world.ask();
    await settled();
    await world.note();
    expect(await answer).toMatchObject({ effect: 'block', reason: 'No tab is open.' });
    expect(world.pending()).toEqual([]);
  });

  test('unless the agent has asked again since', async () => {
    const world = await studio(BUDGET);
    await world.ask();
    const until = world.now();
    await world.wait(1);
    await world.ask();
    await world.note({ until });
    expect(world.records).toEqual([]);
  });

  test('so an outcome outlasts the relay, with its true duration and no claim about its answer', async () => {
    const world = await studio('block pay when answer(pay in 1d).hold is present\nallow pay');
    await world.ask();
    const time = world.now() + 1500;
    await world.reload();
    await world.wait(2 * HOUR);
    await world.note({ kind: 'report', status: 'ok', time });
    expect(world.records).toMatchObject([{ outcome: { status: 'ok', ms: 1500 } }]);
    expect((await world.ask({ id: 'b' })).effect).toBe('block');
  });

  test('and a run’s end leaves alone the calls that were made after it', async () => {
    const world = await studio('allow pay');
    await world.ask();
    const time = world.now();
    await world.wait(1);
    await world.ask({ id: 'b' });
    await world.note({ kind: 'end', time });
    expect(world.records).toMatchObject([{ outcome: { status: 'unknown', ticket: 1 } }]);
  });
});

test('an allow that is taken back is not-sent, but only if no other was given', async () => {
  const world = await studio('allow pay');
  const other = world.openTab();
  await Promise.all([world.ask(), world.ask(), world.ask({}, other)]);
  for (const tab of [world.tab, other]) await tab.remote.takeBack('a', RELAY, 'The relay stopped.');
  expect(world.records).toEqual([]);
  await world.tab.remote.takeBack('a', RELAY, 'The relay stopped.');
  expect(world.records).toMatchObject([{ outcome: { status: 'not-sent', note: 'The relay stopped.' } }]);
  expect((await world.ask()).effect).toBe('block');
});

test('a repeat of an allowed call, in one batch with new calls, leaves their tickets in order', async () => {
  const world = await studio('allow pay');
  for (const id of ['a', 'b']) await world.ask({ id });
  await Promise.all(['c', 'a', 'd', 'b', 'e'].map((id) => world.ask({ id })));
  expect(world.pending().map(({ draft }) => draft.outcome.ticket)).toEqual([1, 2, 3, 4, 5]);
});

test('a call of five hours keeps its outcome, and a held one is as long as the call took', async () => {
  const world = await studio('allow pay');
  await world.ask();
  const time = world.now() + 3 * HOUR;
  await world.wait(5 * HOUR);
  await world.report({ status: 'ok', answer: 'paid' }, { ...RELAY, time });
  expect(world.records).toMatchObject([{ outcome: { status: 'ok', answer: 'paid', ms: 3 * HOUR } }]);
});

test('an overdue call is not given up before the tab has heard what was kept for it', async () => {
  const world = await studio('allow pay');
  await world.ask();
  const later = world.now() + 1000 * HOUR;
  expect(abandonedAt(world.pending()[0], later, later + 60_000)).toBe(later + 60_000);
});

test('a question that is withdrawn for a reason is recorded with it', async () => {
  const world = await studio('ask pay');
  const gone = new AbortController();
  const answer = world.ask({}, world.tab, gone.signal);
  await settled();
  gone.abort('Another browser was paired.');
  await answer;
  expect(world.records).toMatchObject([{ outcome: { status: 'not-sent', note: 'Another browser was paired.' } }]);
});

describe('a call that never left', () => {
  const never = async (world) => {
    await world.start('pay', {});
    await world.reply(0, undefined, 'not-sent');
  };
  /** The count that a decision is given now, by a history that has all of `records`. */
  function countFor({ decision, ...record }, records, text) {
    const policy = parseOrThrow(text);
    const history = new History(policy);
    for (const each of records) if (each.outcome.ticket) history.add(pastCall(each, each.seq));
    const moment = { imported: false, time: Date.parse(decision.time), ticket: decision.seen, seq: decision.sealed };
    return history.recall(keyOf(policy.terms[0], askedAction(record), moment)).total;
  }

  test('counts while it is under way and not afterwards, live and when decided again', async () => {
    const world = await studio(BUDGET);
    await world.start('pay', {});
    await world.call('pay', {});
    await world.reply(0, undefined, 'not-sent');
    await never(world);
    await world.reload();
    await world.call('pay', {});
    await world.call('pay', {});
    const { records } = world;
    expect(records.map(({ decision }) => decision.effect)).toEqual(['block', 'allow', 'allow', 'allow', 'block']);
    expect(records.map((record) => countFor(record, records, BUDGET))).toEqual([1, 0, 0, 0, 1]);
  });

  test('still counts if an earlier release recorded it, as it did then', async () => {
    const world = await studio(BUDGET);
    await never(world);
    await world.call('pay', {});
    const [{ outcome, ...first }, second] = world.records;
    expect(countFor(second, [{ ...first, outcome: { status: 'not-sent', ticket: outcome.ticket } }], BUDGET)).toBe(1);
  });

  test.each([
    ['it.outcome = "not-sent"', 'block'],
    ['it.outcome in ["error", "not-sent"]', 'block'],
    ['it.outcome != "error"', 'allow'],
  ])('is counted only by a rule that names such calls: %s', async (where, effect) => {
    const world = await studio(`block pay when count(pay where ${where} in 1d) >= 1\nallow pay`);
    await never(world);
    await world.call('pay', {});
    expect(world.records[1].decision.effect).toBe(effect);
  });
});

describe('a waiting call that a new policy blocks fires that policy’s notify', () => {
  test.each([
    ['when the policy is saved', (world) => world.tab.guard.reconsider()],
    ['when it is approved first', (world) => world.answer({ verdict: 'approved' })],
  ])('%s', async (_, end) => {
    const world = await studio('ask pay');
    await world.start('pay', {});
    await world.save('notify ops on blocked\nblock pay notify audit');
    await end(world);
    await settled();
    expect(world.store.contents.outbox.map(({ webhook }) => webhook).sort()).toEqual(['audit', 'ops']);
  });
});

test('whoever answered hears that the call was let through, and what came of it', async () => {
  const world = await studio('ask pay');
  const answer = world.ask();
  await settled();
  await world.answer({ verdict: 'approved', name: 'Ana' });
  await answer;
  await world.report({ status: 'error', answer: 'Declined for correct-horse-battery' });
  expect(world.news).toEqual([
    { status: 'let-through', name: 'Ana' },
    { status: 'error', reason: 'Declined for [masked]' },
  ]);
});
