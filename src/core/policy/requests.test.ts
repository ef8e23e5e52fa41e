import { expect, test } from 'vitest';
import { memoryGuard, settled } from '../../../tests/memory-guard';
import { parseOrThrow } from '../syntax/parse';

const ASK = { service: 'bank', operation: 'pay', agent: 'teller', run: 'r', arguments: { amount: 5 } };

async function studio(policy) {
  const world = await memoryGuard(policy);
  let ids = 0;
  const ask = (change = {}) =>
    world.tab.remote.ask({ id: `${++ids}`, ...ASK, ...change }, { via: 'relay' }, new AbortController().signal);
  return Object.assign(world, { ask, actions: () => world.records.map(({ action }) => action) });
}

test('a record lists the requests, and an empty list says that none came', async () => {
  const world = await studio('keep requests\nblock *');
  await world.ask({ requests: ['Pay Ann.', 'Yes'] });
  await world.ask();
  await world.ask({ requestsLost: 'last' });
  expect(world.actions().map(({ requests, requestsLost }) => [requests, requestsLost])).toEqual([
    [['Pay Ann.', 'Yes'], undefined],
    [[], undefined],
    [[], 'last'],
  ]);
});

test.each(['allow', 'ask', 'block'])('without the line, a call that meets %s stores no request', async (effect) => {
  const world = await studio(`${effect} * notify ops\nnotify ops on waiting\nfor other\nkeep requests`);
  void world.ask({ requests: ['my diagnosis'], requestsLost: 'last' });
  await settled();
  const stored = JSON.stringify(world.store.contents, (_, value) => (value instanceof Map ? [...value] : value));
  expect(stored).toContain('teller');
  expect(stored).not.toMatch(/diagnosis|"requests/);
});

test('in a section, the line holds for its agents alone', async () => {
  const world = await studio('for teller\nKEEP Requests\nfor other\nblock *');
  for (const agent of ['teller', 'other', 'third']) await world.ask({ agent, requests: ['hello'] });
  expect(world.actions().map(({ requests }) => requests)).toEqual([['hello'], undefined, undefined]);
});

test('a secret is masked in a request and in the arguments, whichever shows it', async () => {
  const world = await studio('keep requests\nblock *');
  await world.ask({ requests: ['Log in with Plum7Fake99x'], arguments: { password: 'Plum7Fake99x' } });
  await world.ask({ run: 's', requests: ['Use password=Pear8Fake77y'], arguments: { text: 'Pear8Fake77y' } });
  expect(JSON.stringify(world.records)).not.toMatch(/Plum7|Pear8/);
  expect(world.records[0].action.requests).toEqual(['Log in with [masked]']);
  expect(world.records[0].masked).toContain('/action/requests/0');
});

test('a long request is cut, and of very many the latest are kept', async () => {
  const world = await studio('keep requests\nblock *');
  await world.ask({ requests: ['word '.repeat(100_000), 'yes'] });
  await world.ask({ requests: Array.from({ length: 150 }, (_, at) => `n${at}`) });
  const [long, many] = world.records;
  expect(long.cut.map(({ path }) => path)).toEqual(['/action/requests/0']);
  expect(long.action.requests[1]).toBe('yes');
  expect(many.action).toMatchObject({ requestsLost: 'earlier', requests: { length: 100, 99: 'n149' } });
});

test.each([{ requests: 'yes' }, { requests: [1] }, { requestsLost: true }])('%j is refused', async (change) => {
  expect(await (await studio('allow *')).ask(change)).toMatchObject({ effect: 'block', refused: 'malformed' });
});

test('`keep` and `requests` are still names', () => {
  const policy = parseOrThrow(
    'let requests = 2\nfact requests(1)\nkeep(X) if requests(X)\nkeep (X) if requests(X)\nallow keep, requests when keep = requests and keep(1)',
  );
  expect([policy.masking.keepRequests, policy.clauses.length, policy.rules.length]).toEqual([undefined, 2, 1]);
});
