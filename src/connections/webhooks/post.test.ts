import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { startReceiver } from '../../../tests/e2e/support/receiver';
import { post, progressAfter } from './post';
import { newSecret, readSecret } from './signature';

test.each([
  [[204], 'delivered', 0],
  [[404], 'failed', 0],
  [[500], 'waiting', 2000],
  [[429, { 'retry-after': '90' }], 'waiting', 90_000],
  [[503, { 'retry-after': '9'.repeat(30) }], 'waiting', 86_400_000],
])('after %j a delivery is %s', async (answer, state, due) => {
  const receiver = await startReceiver({ cors: true, answer: () => answer });
  onTestFinished(receiver.close);
  expect(progressAfter(await post({ url: receiver.url, cors: true }, { id: 'a', body: '{}' }), 1, 0)).toMatchObject({
    state,
    due,
  });
});

test('a network failure is retried with backoff, up to a limit, and never names the address', async () => {
  const receiver = await startReceiver();
  receiver.close();
  const posted = await post({ url: receiver.url, cors: false }, { id: 'a', body: '{}' });
  const steps = Array.from({ length: 105 }, (_, index) => progressAfter(posted, index + 1, 0));
  expect(steps.slice(0, 11).map(({ due }) => due / 1000)).toEqual([2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900]);
  expect(steps.reduce((sum, { due }) => sum + due, 0)).toBeGreaterThanOrEqual(86_400_000);
  expect(steps.filter(({ state }) => state !== 'waiting')).toMatchObject([
    { state: 'failed', note: 'The receiver could not be reached. Given up after 105 attempts.' },
  ]);
});

test('the Standard Webhooks library accepts a signature, but not for another body or secret', async () => {
  const receiver = await startReceiver({ cors: true });
  onTestFinished(receiver.close);
  const secret = readSecret(` ${newSecret()}\n`).value;
  await post({ url: receiver.url, cors: true, secret }, { id: 'msg_1', body: '{"text":"é😀"}' });
  const [{ body, headers }] = receiver.posts;
  expect(new Webhook(secret).verify(body, headers)).toEqual({ text: 'é😀' });
  expect(() => new Webhook(secret).verify('{}', headers)).toThrow('No matching signature');
  expect(() => new Webhook(newSecret()).verify(body, headers)).toThrow('No matching signature');
});

test.each(['whsec_', 'whsec_AAAA', 'plain words'])('%j is no secret', (typed) => {
  expect(readSecret(typed).ok).toBe(false);
});
