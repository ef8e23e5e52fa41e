import { expect, test } from 'vitest';
import { chat, fileOf } from '../../tests/transcripts';
import { counting, importAll } from './import-job';

const FILE = fileOf(Array.from({ length: 2500 }, (_, at) => chat(`Task ${at}`, ['a', { at }])));

/** `before` is told of each write, and gives false to have its batch masked again. */
async function importWith(before) {
  const [cancel, written] = [new AbortController(), []];
  let [masks, writes] = [0, 0];
  const store = counting(async ({ calls, number }) => {
    if (before(++writes, cancel) === false) return undefined;
    written.push([number, calls[0].action.arguments.at]);
    return calls.map((call) => ({ ...call, decision: { effect: 'allow' } }));
  });
  const mask = async (calls) => ({ calls, number: ++masks });
  const deps = { journal: { chunks: [], pending: [] }, mask, store, signal: cancel.signal, progress() {} };
  const { added, stopped } = await importAll([FILE], {}, deps);
  return { added, stopped, written };
}

test('a batch that the writer turns back is masked again, and keeps its place', async () => {
  const { added, written } = await importWith((write) => write !== 1);
  expect([added, written.join(' ')]).toEqual([2500, '3,0 2,1000 4,2000']);
});

test('after a cancel or a failure no batch is begun, and those that were written are counted', async () => {
  const cancelled = await importWith((write, cancel) => void (write === 2 && cancel.abort()));
  expect(cancelled).toMatchObject({ added: 2000, stopped: { by: 'cancel' } });
  const failed = await importWith((write) => {
    if (write === 2) throw new Error('Full.');
  });
  expect(failed).toMatchObject({ added: 1000, stopped: { by: 'failure', message: 'Full.' } });
});
