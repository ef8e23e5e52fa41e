import { describe, expect, test, vi } from 'vitest';
import { CALL, memoryGuard, settled } from '../../../tests/memory-guard';
import { reportOf } from '../../connections/model/report';
import { MemoryStore } from '../../storage/memory/store';
import { stringifyExact } from '../call/exact-json';
import { sealUnfinished } from './recovery';
import { Pass } from '../mask/pass';
import { HistoryLoader } from '../policy/history/loader';
import { StorageFull } from './store';

const approve = (args?) => ({ verdict: 'approved', name: 'Ana', arguments: args && JSON.stringify(args) });
const outcomes = (world) => world.records.map(({ outcome }) => outcome);

/** Holds the journal's lock until the function that it returns is called. */
function holdLock({ store }) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  void store.exclusive(() => released);
  return () => (release(), settled());
}

describe('an approval', () => {
  test('is decided on the final arguments by the policy in force too', async () => {
    const world = await memoryGuard('ask pay');
    await world.start('pay', { amount: 30_000 });
    await world.save('policy stricter\nblock pay when amount > 50000\nask pay');
    await world.tab.guard.reconsider();
    await world.answer(approve({ amount: 80_000 }));
    expect(world.sent).toEqual([]);
    const note = expect.stringMatching(/the policy stricter .* line 2 .*amount > 50000/);
    expect(world.records).toMatchObject([{ person: { name: 'Ana', arguments: { amount: 80_000 } } }]);
    expect(outcomes(world)).toEqual([{ status: 'not-sent', note }]);
    expect(world.toldApprover).toEqual([note]);
  });

  test('is sent if its changes satisfy a policy that would have blocked what was asked', async () => {
    const world = await memoryGuard('ask pay');
    await world.start('pay', { amount: 80_000 });
    await world.save('block pay when amount > 50000\nask pay');
    await world.answer(approve({ amount: 100 }));
    expect(world.sent).toEqual([{ operation: 'pay', args: { amount: 100 } }]);
    expect(world.toldApprover).toEqual([]);
  });

  test('is still bound by the policy that asked', async () => {
    const world = await memoryGuard('block pay when amount > 50000\nask pay');
    await world.start('pay', { amount: 1 });
    await world.save('allow *');
    await world.answer(approve({ amount: 80_000 }));
    expect(world.sent).toEqual([]);
    expect(world.toldApprover).toEqual([expect.stringContaining('Blocked by line 1')]);
  });

  test('is not sent if the policy in force cannot be read', async () => {
    const world = await memoryGuard('ask pay');
    await world.start('pay', {});
    world.store.policies.clear();
    await world.answer(approve());
    expect(world.sent).toEqual([]);
    expect(world.toldApprover).toEqual([expect.stringMatching(/^Ana approved, but .* The policy is missing/)]);
    expect(outcomes(world)).toEqual([{ status: 'not-sent', note: world.toldApprover[0] }]);
  });

  test('does not follow a service to another address', async () => {
    const world = await memoryGuard('ask pay');
    world.service = { address: 'https://bank.example' };
    await world.start('pay', {});
    world.service = { address: 'https://other.example' };
    await world.answer(approve());
    expect(world.sent).toEqual([]);
    expect(outcomes(world)).toEqual([{ status: 'not-sent', note: expect.stringContaining('another address') }]);
  });

  test('sends a number too long for a double with the digits that it had, or that the approver gave it', async () => {
    const world = await memoryGuard('ask pay');
    await world.start('pay', '{"from": 1234567890123456789, "to": 1234567890123456780}');
    await world.answer(approve({ from: '1234567890123456789', to: '1234567890123456781' }));
    expect(stringifyExact(world.sent[0].args)).toBe('{"from":1234567890123456789,"to":1234567890123456781}');
  });

  test("tells a model the approver's long numbers as numbers, and no secret", async () => {
    const world = await memoryGuard('ask pay');
    const args = (to) => `{"password":"correct-horse-battery","ref":"1234567890123456789","to":[${to}]}`;
    await world.start('pay', args(1));
    const edited = args('1234567890123456781,0.12345678901234567891').replace('correct-horse-battery', '[masked]');
    await world.answer({ verdict: 'approved', arguments: edited });
    await world.reply();
    expect(reportOf(world.results[0]).text).toBe(
      `The person who approved it changed the arguments to ${edited}.\ndone`,
    );
  });
});

describe('Stop', () => {
  test.each(['allow pay', 'ask pay'])('while a call waits for the lock sends nothing (%s)', async (policy) => {
    const world = await memoryGuard(policy);
    const stop = new AbortController();
    const asks = policy.startsWith('ask');
    if (asks) await world.start('pay', {}, { signal: stop.signal });
    const release = holdLock(world);
    await (asks ? world.answer(approve()) : world.start('pay', {}, { signal: stop.signal }));
    stop.abort();
    await release();
    expect(world.sent).toEqual([]);
    expect(outcomes(world)).toEqual([{ status: 'not-sent', note: expect.stringContaining('stopped') }]);
  });

  test('while the ticket is being written sends nothing', async () => {
    const stop = new AbortController();
    const world = await memoryGuard('allow pay', new MemoryStore(() => stop.abort()));
    await world.start('pay', {}, { signal: stop.signal });
    expect(world.sent).toEqual([]);
    expect(outcomes(world)).toMatchObject([{ status: 'not-sent', ticket: 1 }]);
  });
});

test.each([
  ['a tool that does not exist', { operations: [] }, 'no operation of this name'],
  ['a service whose header is missing', { obstacle: async () => 'Enter the header again.' }, 'Enter the header again'],
])('a call to %s takes no ticket and none of a budget', async (_, service, reason) => {
  const world = await memoryGuard('block pay when count(pay in 1d) >= 1\nallow pay');
  world.service = service;
  await world.call('pay', {});
  world.service = {};
  await world.call('pay', {});
  expect(world.results[0].reason).toContain(reason);
  expect(world.records[0].decision).toMatchObject({ effect: 'block', by: 'guard' });
  expect(outcomes(world)).toMatchObject([{ status: 'not-sent' }, { status: 'ok', ticket: 1 }]);
});

test('a call that was sealed while it was under way gets no second record', async () => {
  const world = await memoryGuard('allow pay');
  await world.start('pay', {});
  await sealUnfinished(world.openTab().guard.sequencer, world.pending(), () => true);
  await world.reply();
  expect(outcomes(world)).toMatchObject([{ status: 'unknown' }]);
  expect(world.results).toMatchObject([{ status: 'ok', answer: 'done', reason: expect.stringContaining('no longer') }]);
});

describe('with room only for small writes', () => {
  async function nearlyFull(policy) {
    const world = await memoryGuard(policy);
    const write = world.store.write.bind(world.store);
    world.store.write = (change) =>
      JSON.stringify(change).length > 200_000 ? Promise.reject(new StorageFull('Storage is full.')) : write(change);
    return world;
  }
  const large = 'lorem ipsum '.repeat(20_000);

  test('a large call fails alone, and its ticket and its share of a budget go to the next', async () => {
    const world = await nearlyFull('block pay when count(pay in 1d) >= 4\nallow pay');
    const release = holdLock(world);
    for (const note of ['', '', large, '', '', '']) await world.start('pay', { note });
    await release();
    expect(world.sent.map(({ args }) => args.note)).toEqual(['', '', '', '']);
    expect(world.pending().map(({ draft }) => draft.outcome.ticket)).toEqual([1, 2, 3, 4]);
    expect(world.results.map(({ reason }) => reason)).toEqual([
      'The call was not sent, because it could not be stored. Storage is full.',
      expect.stringContaining('Blocked by line 1'),
    ]);
  });

  test('40 outcomes are kept beside one whose answer does not fit, and so is that outcome', async () => {
    const world = await nearlyFull('allow pay');
    for (let count = 0; count < 41; count++) await world.start('pay', {});
    const release = holdLock(world);
    for (let count = 0; count < 41; count++) await world.reply(0, count === 20 ? large : 'done');
    await release();
    expect(outcomes(world).map(({ status }) => status)).toEqual(Array(41).fill('ok'));
    expect(outcomes(world).filter(({ answer }) => answer !== 'done')).toEqual([
      { status: 'ok', ms: 0, ticket: 21, note: 'The answer (240.0 kB) was not kept, because storage was full.' },
    ]);
    expect(world.results.at(-1).answer).toBe(large);
    expect(world.unrecorded).toBe(0);
  });

  test('what an answer held is not taken to be missing because the answer was not kept', async () => {
    const world = await nearlyFull('allow get\nallow pay when answer(get in 1d).hold is missing');
    await world.start('get', {});
    await world.reply(0, { hold: true, large });
    await world.call('pay', {});
    await world.reload();
    await world.call('pay', {});
    expect(world.sent.map(({ operation }) => operation)).toEqual(['get']);
    expect(world.records[0].cut).toMatchObject([{ path: '/outcome/answer', bytes: 240_024 }]);
    expect(world.records[2].decision.error).toContain('cut in an earlier call');
  });
});

test('a fraction that only its last digits put over a limit is blocked, and the record has them', async () => {
  const world = await memoryGuard('allow pay when amount <= 100');
  for (const amount of ['100.00000000000000001', '99.999999999999986']) await world.call('pay', `{"amount":${amount}}`);
  expect(world.sent.map(({ args }) => stringifyExact(args))).toEqual(['{"amount":99.999999999999986}']);
  expect(world.records[0].action.arguments).toEqual({ amount: '100.00000000000000001' });
  expect(world.results[0].reason).toContain('A number with so many digits is kept as text');
});

test('a long fraction is still a number after an approver changes it', async () => {
  const world = await memoryGuard('ask pay');
  await world.start('pay', '{"amount":100.00000000000000001}');
  await world.answer({ verdict: 'approved', arguments: '{"amount":"100.00000000000000002"}' });
  expect(stringifyExact(world.sent[0].args)).toBe('{"amount":100.00000000000000002}');
});

test.each([
  ['items[*].price > 100', { items: [], Items: [{ price: 999 }] }, 1],
  ['items[*].prices[*] > 100', { items: [{ prices: [], PRICES: [999] }] }, 1],
  ['sum(items[*].price of pay in 1d) > 100', { items: [], Items: [{ price: 999 }] }, 2],
])('an empty list does not hide its twin from %s', async (condition, args, blockedCall) => {
  const world = await memoryGuard(`block pay when ${condition}\nallow pay`);
  await world.call('pay', { items: [] });
  for (let count = 0; count < blockedCall; count++) await world.call('pay', args);
  expect(world.sent).toHaveLength(blockedCall);
  expect(world.records.at(-1).decision.error).toContain('given twice');
});

test('calls that are stored are not decided again, or forgotten, when history fails to take them in', async () => {
  const world = await memoryGuard('allow pay when count(pay in 1d) < 2');
  const failing = vi.spyOn(HistoryLoader.prototype, 'sealed').mockImplementationOnce(() => {
    throw new Error('A bug.');
  });
  const release = holdLock(world);
  for (let count = 0; count < 2; count++) await world.start('pay', {});
  await release();
  failing.mockRestore();
  await world.start('pay', {});
  expect(world.sent).toHaveLength(2);
  expect(world.records.map(({ decision }) => decision.effect)).toEqual(['block']);
});

test('an outcome is recorded even if masking its answer fails', async () => {
  const world = await memoryGuard('allow pay');
  await world.start('pay', {});
  const failing = vi.spyOn(Pass.prototype, 'over').mockImplementationOnce(() => {
    throw new Error('A bug.');
  });
  await world.reply(0, { password: 'Tr0ub4dor-x91Q' });
  failing.mockRestore();
  expect(outcomes(world)).toMatchObject([
    { status: 'ok', answer: '[masked]', note: expect.stringMatching(/not kept/) },
  ]);
  expect(world.results[0].status).toBe('ok');
});

test('a record says how its call came in', async () => {
  const world = await memoryGuard('allow pay');
  await world.call('pay', {}, { via: 'form' });
  expect(world.records[0].action).toMatchObject({ ...CALL, via: 'form' });
});

test('a rule’s reason is told to the agent, once', async () => {
  const world = await memoryGuard('block pay because "Use the refund tool."');
  await world.call('pay', {});
  expect(world.results[0].reason.match(/Use the refund tool\./g)).toHaveLength(1);
});

test('a secret that one call shows is masked in a later call of its run', async () => {
  const world = await memoryGuard('allow *');
  await world.start('read', {});
  await world.reply(0, { password: 'Tr0ub4dor-x91Q' });
  await world.call('type', { keys: 'Tr0ub4dor-x91Q' });
  expect(world.records[1].action.arguments).toEqual({ keys: '[masked]' });
});
