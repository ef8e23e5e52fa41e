import { expect, onTestFinished, test } from 'vitest';
import { startReceiver } from '../../tests/e2e/support/receiver';
import { post, progressAfter } from './post';

test.each([
  [[204], 'delivered', 0],
  [[404], 'failed', 0],
  [[500], 'waiting', 2000],
  [[429, { 'retry-after': '90' }], 'waiting', 90_000],
  [[503, { 'retry-after': '9'.repeat(30) }], 'waiting', 86_400_000],
])('after %j a delivery is %s', async (answer, state, due) => {
  const receiver = await startReceiver({ cors: true, answer: () => answer });
  onTestFinished(receiver.close);
  expect(progressAfter(await post({ url: receiver.url, cors: true }, '{}'), 1, 0)).toMatchObject({ state, due });
});

test('a network failure is retried with backoff, up to a limit, and never names the address', async () => {
  const receiver = await startReceiver();
  receiver.close();
  const posted = await post({ url: receiver.url, cors: false }, '{}');
  const steps = Array.from({ length: 12 }, (_, index) => progressAfter(posted, index + 1, 0));
  expect(steps.map(({ due }) => due / 1000)).toEqual([2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900, 0]);
  expect(steps.at(-1)).toMatchObject({
    state: 'failed',
    note: 'The receiver could not be reached. Given up after 12 attempts.',
  });
});
