import { expect, test } from 'vitest';
import { parseOrThrow } from '../src/core/syntax/parse';
import { MemoryStore } from '../src/storage/memory/store';
import { CASES } from './stores/suite';

function memoryPlace() {
  let stepsLeft = Infinity;
  const store = new MemoryStore(() => {
    if (--stepsLeft === 0) throw new Error('This step fails.');
  });
  return {
    open: () => store,
    putInForce: (text) => store.putInForce(parseOrThrow(text)),
    failAt: (step) => (stepsLeft = step),
    contents: async () => ({
      state: store.contents.state,
      lines: store.contents.sealed.map(({ line }) => line),
      pending: [...store.contents.pending.keys()],
      ended: [...store.contents.ended.keys()],
      webhooks: store.contents.outbox.map(({ webhook }) => webhook),
    }),
  };
}

test.each(CASES)('in memory, $name', async ({ run, expected }) => {
  expect(await run(memoryPlace())).toEqual(expected);
});
