// What only a hook says: requests that are sent ahead of their call, and questions for the agent's own prompt.
import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/memory-guard';

const RELAY = { via: 'relay' };
const CALL = { service: 'bank', operation: 'pay', agent: 'coder', run: 'r', arguments: { amount: 5 } };

async function studio(policy) {
  const world = await memoryGuard(policy);
  return Object.assign(world, {
    ask: (id, more) => world.tab.remote.ask({ ...CALL, id, ...more }, RELAY, new AbortController().signal),
    request: (id, text) => world.tab.remote.request({ id, text }),
    kept: () => world.records.map(({ action }) => [action.requests, action.requestsLost]),
  });
}

test('of calls made side by side, one carries the requests', async () => {
  const world = await studio('keep requests\nblock *');
  world.request('1', 'Pay it.');
  world.request('2', 'No, stop.');
  await Promise.all(['a', 'b'].map((id) => world.ask(id, { requestIds: ['1', '2'] })));
  expect(world.kept()).toEqual([
    [['Pay it.', 'No, stop.'], undefined],
    [[], undefined],
  ]);
});

test('a request that never came, or went with a reload, is known to be lost', async () => {
  const world = await studio('keep requests\nblock *');
  world.request('2', 'Yes.');
  await world.ask('a', { requestIds: ['1', '2'] });
  world.request('3', 'No, stop.');
  await world.reload();
  await world.ask('b', { requestIds: ['3'] });
  expect(world.kept()).toEqual([
    [['Yes.'], 'earlier'],
    [[], 'last'],
  ]);
});

test('without the line, a request is stored nowhere', async () => {
  const world = await studio('allow *');
  world.request('1', 'Pay Ana.');
  await world.ask('a', { requestIds: ['1'] });
  expect(JSON.stringify(world.pending())).not.toMatch(/Ana|request/);
});

test('a call that is handed over takes its ticket at once, and a repeat is handed over again', async () => {
  const world = await studio('default allow\nblock pay when amount > 9\nask pay because "It costs money."');
  const handedOver = { effect: 'allow', verdict: 'handed-over', decision: { because: 'It costs money.' } };
  expect(await world.ask('a', { askIn: 'terminal' })).toMatchObject(handedOver);
  await world.reload();
  expect(await world.ask('a', { askIn: 'terminal' })).toMatchObject(handedOver);
  await world.tab.remote.report('a', { status: 'ok' }, RELAY);
  expect(world.records).toMatchObject([
    { decision: { effect: 'ask' }, person: { verdict: 'handed-over' }, outcome: { status: 'ok', ticket: 1 } },
  ]);
  expect(await world.ask('b', { askIn: 'terminal', arguments: { amount: 10 } })).toMatchObject({ effect: 'block' });
  expect((await world.ask('c', { askIn: 'terminal', operation: 'look' })).verdict).toBeUndefined();
});
