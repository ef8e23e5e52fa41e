import { describe, expect, test } from 'vitest';
import { memoryGuard, settled } from '../../../tests/memory-guard';
import { MemoryStore } from '../../storage/memory/store';

const RELAY = { via: 'relay' };
const ASK = { id: 'a', service: 'bank', operation: 'pay', agent: 'coder', run: 'r', arguments: { amount: 5 } };
const SECRET = 'correct-horse-battery';
const MINUTE = 60_000;
const approve = (args?) => ({ verdict: 'approved', arguments: args && JSON.stringify(args) });
const allowed = (args = ASK.arguments) => ({ id: 'a', effect: 'allow', arguments: args });
const blocked = (reason) => ({ id: 'a', effect: 'block', reason: expect.stringContaining(reason) });

async function studio(policy, store?) {
  const world = await memoryGuard(policy, store);
  const ask = (change = {}, { caller = RELAY, gone = new AbortController().signal, tab = world.tab } = {}) =>
    tab.remote.ask({ ...ASK, ...change }, caller, gone);
  return Object.assign(world, {
    ask,
    /** Resolves once the question is waiting. */
    async question(change?, options?) {
      const answer = ask(change, options);
      await settled();
      return { answer };
    },
    report: (message = { status: 'ok' }, id = 'a', caller = RELAY) => world.tab.remote.report(id, message, caller),
    stored: () => JSON.stringify([world.sealed, world.pending(), [...world.store.contents.ended]]),
  });
}

test('a call is allowed once it is stored, and its report gives its record', async () => {
  const world = await studio('allow pay');
  expect(await world.ask({ cwd: '/srv', labels: { ticket: 4711, none: null }, via: 'form' })).toEqual(allowed());
  expect(world.pending()).toMatchObject([{ stage: 'sending' }]);
  await world.wait(1500);
  const answer = await world.report({ status: 'error', answer: 'declined', note: 'exit 1' });
  const [{ id, seq, hash, action, outcome }] = world.records;
  expect(answer).toEqual({ seq, hash });
  expect(id).not.toBe('a');
  expect(action).toMatchObject({ via: 'relay', cwd: '/srv', labels: { ticket: '4711' } });
  expect(outcome).toEqual({ status: 'error', answer: 'declined', note: 'exit 1', ms: 1500, ticket: 1 });
});

describe.each([
  ['in one tab', async () => undefined],
  ['after a reload', (world) => world.reload()],
])('%s', (_, between) => {
  test('repeated messages get the same answers, and make one ticket and one record', async () => {
    const world = await studio('allow pay');
    await world.ask();
    await between(world);
    expect(await world.ask({ arguments: '{ "amount": 5 }', deadline: world.now() + 1 })).toEqual(allowed());
    await between(world);
    const first = await world.report();
    await between(world);
    expect(await world.report({ status: 'error' })).toEqual(first);
    expect(await world.ask()).toMatchObject({ ...blocked('made and reported'), refused: 'conflict' });
    expect(world.records).toMatchObject([{ seq: first.seq, outcome: { status: 'ok', ticket: 1 } }]);
    expect(world.store.contents.state.ticket).toBe(1);
  });

  test('a blocked call stays blocked for the same reason, and its id is not free', async () => {
    const world = await studio('block pay');
    const first = await world.ask();
    expect(first).toEqual(blocked('line 1 of the policy: block pay'));
    await world.save('allow *');
    await between(world);
    expect(await world.ask()).toEqual(first);
    expect(await world.ask({ operation: 'read' })).toMatchObject(blocked('another call'));
    expect(await world.report()).toMatchObject({ refused: 'conflict', error: expect.stringContaining('#1') });
    expect(await world.report({ status: 'not-sent' })).toMatchObject({ seq: 1 });
    expect(world.records).toHaveLength(1);
  });

  test('the same id with another call is blocked, even if only a masked value differs', async () => {
    const world = await studio('allow pay');
    await world.ask({ arguments: { password: SECRET } });
    await between(world);
    for (const change of [
      { arguments: { password: 'another-secret' } },
      { cwd: '/', arguments: { password: SECRET } },
    ]) {
      expect(await world.ask(change)).toMatchObject({ ...blocked('another call'), refused: 'conflict' });
    }
  });

  test('a secret that the answer echoes is never stored', async () => {
    const world = await studio('allow pay');
    const args = { password: SECRET };
    await world.ask({ arguments: args });
    await world.ask({ id: 'b', arguments: args });
    expect(world.stored()).not.toContain(SECRET);
    await between(world);
    await world.report({ status: 'ok', answer: `used ${SECRET}`, arguments: args });
    await world.report({ status: 'ok', answer: `used ${SECRET}` }, 'b');
    expect(world.records.map(({ outcome }) => outcome.status)).toEqual(['ok', 'ok']);
    expect(world.records[0].outcome.answer).toBe('used [masked]');
    expect(world.stored()).not.toContain(SECRET);
  });

  test('what an answer held is not taken to be missing because the answer was withheld', async () => {
    const world = await studio('block pay when answer(pay in 1d).hold is present\nallow pay');
    await world.ask({ arguments: { password: SECRET } });
    await between(world);
    await world.report({ status: 'ok', answer: { hold: true } });
    expect((await world.ask({ id: 'b' })).effect).toBe('block');
  });

  test('a question that is asked again is still one question, and the approver’s arguments are given', async () => {
    const world = await studio('ask pay');
    const asked = { arguments: { amount: 5, password: SECRET } };
    await world.question(asked);
    const [{ deadline }] = world.pending();
    await world.wait(2000);
    await between(world);
    const { answer } = await world.question(asked);
    expect(world.pending()).toMatchObject([{ deadline, owner: world.tab.name }]);
    await world.answer(approve({ amount: 4, password: '[masked]' }));
    expect(await answer).toEqual({ ...allowed({ amount: 4, password: SECRET }), changed: true });
    await between(world);
    expect(await world.ask(asked)).toEqual(await answer);
    await world.report();
    expect(world.records).toMatchObject([{ person: { ms: 2000, arguments: { amount: 4 } } }]);
  });
});

test('the approver is told when the agent did not make the call that they approved', async () => {
  const world = await studio('ask pay');
  const { answer } = await world.question();
  await world.answer(approve({ amount: 'four' }));
  await answer;
  await world.report({ status: 'not-sent', note: 'The amount is no number.' });
  expect(world.toldApprover).toEqual([expect.stringContaining('The amount is no number.')]);
});

test('a secret that the approver typed is not replaced by the old one after a reload', async () => {
  const world = await studio('ask pay');
  const asked = { arguments: { amount: 5, password: SECRET } };
  await world.question(asked);
  await world.answer(approve({ amount: 4, password: 'the-approvers-own' }));
  await world.reload();
  expect(await world.ask(asked)).toEqual(blocked('no longer known'));
});

test('100 calls at once to two tabs, a third of them twice, take exactly a budget of 10', async () => {
  const world = await studio('block pay when count(pay in 1d) >= 10\nallow pay');
  const tabs = [world.tab, world.openTab()];
  const ids = Array.from({ length: 133 }, (_, index) => `call-${index % 100}`);
  const answers = await Promise.all(ids.map((id, index) => world.ask({ id }, { tab: tabs[index % 3 ? 0 : 1] })));
  expect(answers.slice(100)).toEqual(answers.slice(0, 33));
  const sent = answers.filter(({ effect }) => effect === 'allow').map(({ id }) => id);
  await Promise.all(sent.map((id) => world.report({ status: 'ok' }, id)));
  expect(new Set(sent).size).toBe(10);
  expect(world.records).toHaveLength(100);
});

test('a question that two tabs hold is approved once, and both say so', async () => {
  const world = await studio('ask pay');
  const other = world.openTab();
  const [first, second] = [await world.question(), await world.question({}, { tab: other })];
  other.guard.waiting.answer(world.pending()[0].draft.id, approve());
  await world.answer(approve());
  expect([await first.answer, await second.answer]).toEqual([allowed(), allowed()]);
  expect(world.store.contents.state.ticket).toBe(1);
});

describe('a question is withdrawn', () => {
  const withdrawn = (note) => [{ outcome: { status: 'not-sent', note: expect.stringContaining(note) } }];

  test('at the caller’s deadline', async () => {
    const world = await studio('ask pay');
    const { answer } = await world.question({ deadline: new Date(world.now() + 1000).toISOString() });
    await world.wait(1000);
    expect(await answer).toEqual(blocked('stopped waiting'));
    expect(world.records).toMatchObject(withdrawn('stopped waiting'));
  });

  test('once every caller that sent it has gone', async () => {
    const world = await studio('ask pay');
    const callers = [new AbortController(), new AbortController()];
    for (const { signal } of callers) await world.question({}, { gone: signal });
    callers[0].abort();
    await settled();
    expect(world.records).toEqual([]);
    callers[1].abort();
    await settled();
    expect(world.records).toMatchObject(withdrawn('stopped waiting'));
  });

  test('by a report that it was not sent', async () => {
    const world = await studio('ask pay');
    const { answer } = await world.question();
    expect(await world.report({ status: 'not-sent' })).toMatchObject({ seq: 1 });
    expect(await answer).toEqual(blocked('withdrew'));
  });

  test('but not when its caller has only left for another tab', async () => {
    const world = await studio('ask pay');
    const left = new AbortController();
    await world.question({}, { tab: world.openTab(), gone: left.signal });
    const { answer } = await world.question();
    left.abort();
    await settled();
    await world.answer(approve());
    expect(await answer).toEqual(allowed());
  });

  test('15 seconds after its tab closed, if it is not asked again', async () => {
    const world = await studio('ask pay');
    await world.question();
    await world.reload();
    await world.wait(15_000 - 1);
    expect(world.records).toEqual([]);
    await world.wait(1);
    expect(world.records).toMatchObject(withdrawn('did not ask again'));
  });
});

test('a call whose deadline has passed takes no ticket', async () => {
  const world = await studio('allow pay');
  expect(await world.ask({ deadline: world.now() })).toEqual(blocked('had stopped waiting'));
  expect(world.store.contents.state.ticket).toBe(0);
});

test('an unreported call outlasts its tab, and is unknown after a day', async () => {
  const world = await studio('allow pay');
  await world.ask();
  await world.reload();
  await world.wait((24 * 60 - 1) * MINUTE);
  expect(world.records).toEqual([]);
  await world.wait(MINUTE);
  expect(world.records).toMatchObject([{ outcome: { status: 'unknown', ticket: 1 } }]);
  expect(await world.report()).toMatchObject({ refused: 'conflict', error: expect.stringContaining('not recorded') });
});

test('the end of a run ends its calls and no others', async () => {
  const world = await studio('ask pay\nallow *');
  const { answer } = await world.question();
  await world.ask({ id: 'b', operation: 'read' });
  await world.ask({ id: 'c', operation: 'read', run: 'other' });
  await world.ask({ id: 'd', operation: 'read', agent: 'other' });
  await world.ask({ id: 'b', operation: 'read' }, { caller: { via: 'https://app.example' } });
  expect(await world.tab.remote.endRun({ agent: 'coder', run: 'r' }, RELAY)).toEqual({ ended: 2 });
  expect(await answer).toEqual(blocked('The run ended'));
  expect(world.records.map(({ outcome }) => outcome.status)).toEqual(['not-sent', 'unknown']);
  expect(world.pending()).toHaveLength(3);
});

test('a caller speaks only under its own agent names, and of its own calls', async () => {
  const world = await studio('allow pay');
  const caller = { via: 'relay', agents: ['support'] };
  expect(await world.ask({}, { caller })).toMatchObject({ effect: 'block', refused: 'forbidden' });
  await world.ask();
  expect(await world.report({ status: 'ok' }, 'a', caller)).toMatchObject({ refused: 'forbidden' });
  expect(await world.report({ status: 'ok' }, 'a', { via: 'https://app.example' })).toMatchObject({
    refused: 'not-found',
  });
  expect(await world.tab.remote.endRun({ agent: 'coder', run: 'r' }, caller)).toMatchObject({ refused: 'forbidden' });
  expect(world.records).toEqual([]);
});

test('a report does not end a call that waits for a person', async () => {
  const world = await studio('ask pay');
  await world.question();
  expect(await world.report()).toMatchObject({ refused: 'conflict' });
  expect(world.pending()).toMatchObject([{ stage: 'asking' }]);
});

test('changed arguments block a call whose agent cannot take them', async () => {
  const world = await studio('ask pay');
  const { answer } = await world.question({ editable: false });
  await world.answer(approve({ amount: 1 }));
  expect(await answer).toEqual(blocked('cannot take changed arguments'));
});

test('while storage fails nothing is allowed, and a report is kept until it can be written', async () => {
  let failing = false;
  const fail = () => {
    if (failing) throw new Error('The disk failed.');
  };
  const world = await studio('allow pay', new MemoryStore(fail));
  await world.ask();
  failing = true;
  expect(await world.ask({ id: 'b' })).toMatchObject({ effect: 'block', refused: 'unavailable' });
  expect(await world.report()).toMatchObject({ refused: 'unavailable' });
  expect(await world.report()).toMatchObject({ refused: 'unavailable' });
  expect(await world.ask()).toMatchObject({ effect: 'block' });
  expect(world.unrecorded).toBe(1);
  failing = false;
  await world.wait(500);
  expect(await world.report()).toMatchObject({ seq: 1 });
  expect(world.records).toMatchObject([{ outcome: { status: 'ok' } }]);
});

test.each([
  [{ id: 7 }, '"id"'],
  [{ id: 'x'.repeat(201) }, '"id"'],
  [{ service: undefined }, '"service"'],
  [{ operation: ' ' }, '"operation"'],
  [{ run: {} }, '"run"'],
  [{ labels: ['a'] }, '"labels"'],
  [{ labels: { a: { b: 1 } } }, 'Each label'],
  [{ labels: Object.fromEntries(Array.from({ length: 17 }, (_, index) => [`l${index}`, 'x'])) }, 'at most 16'],
  [{ deadline: 1_800_000_000 }, 'not seconds'],
  [{ deadline: '2027-01-31T12:00:00' }, 'with its zone'],
  [{ editable: 'false' }, '"editable"'],
])('a malformed message is refused by name, and leaves nothing: %#', async (change, reason) => {
  const world = await studio('allow *');
  expect(await world.ask(change)).toMatchObject({
    effect: 'block',
    refused: 'malformed',
    reason: expect.stringContaining(reason),
  });
  expect(world.stored()).toBe('[[],[],[]]');
});

test.each([null, 'ok', [], {}, { status: 'done' }])(
  'the message %j is malformed whichever it is meant to be',
  async (message) => {
    const { remote } = (await studio('allow *')).tab;
    const answers = [
      remote.ask(message, RELAY, new AbortController().signal),
      remote.report('a', message, RELAY),
      remote.endRun(message, RELAY),
    ];
    for (const answer of answers) expect(await answer).toMatchObject({ refused: 'malformed' });
  },
);

test('a webhook is told of a question while it waits, and not again when it is asked again', async () => {
  const world = await studio('notify ops on waiting\nask pay\nallow *');
  await world.ask({ id: 'b', operation: 'read' });
  await world.question();
  await world.reload();
  await world.question();
  expect(world.store.contents.outbox).toEqual([{ id: world.pending()[1].draft.id, webhook: 'ops', about: 'question' }]);
});
