import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { Webhook } from 'standardwebhooks';
import { addWebhook, test } from './support/connections.ts';
import { startReceiver } from './support/receiver.ts';
import { button, call, download, openTab, savePolicy, startCall, status, textbox } from './support/studio.ts';

const ORDER = { order_id: 'o-1' };
const seqs = (receiver) => receiver.posts.map(({ body }) => JSON.parse(body).seq);

async function deliveriesOf(page, seq) {
  await page.goto(`./#/log?record=${seq}`);
  await page.getByRole('radio', { name: 'Messages' }).click();
  const record = page.getByRole('region', { name: `Record #${seq}` });
  return record.getByRole('list', { name: 'Webhook deliveries' }).getByRole('listitem');
}

test('a refusal reaches a CORS receiver that fails at first, and one without CORS once', async ({
  page,
  serve,
}, info) => {
  const ops = await serve(startReceiver({ cors: true, answer: () => [503] }));
  const chat = await serve(startReceiver());
  await savePolicy(page, 'ask create_refund\nnotify ops, chat on refused create_refund');
  await addWebhook(page, 'ops', ops.url, true);
  await addWebhook(page, 'chat', chat.url);
  expect(await page.content()).not.toContain('private-path');

  await startCall(page, 'create_refund', { ...ORDER, amount: 5, reason: '<!channel> & @here' });
  await button(page, 'Refuse').click();
  await expect(status(page, 'Call result')).toContainText('#1');
  const deliveries = await deliveriesOf(page, 1);
  await expect(deliveries.filter({ hasText: 'ops' })).toContainText(/waiting.*HTTP 503/);
  await expect(deliveries.filter({ hasText: 'chat' })).toContainText('sent but unconfirmed');

  await page.goto('about:blank');
  ops.answer = () => [200];
  await deliveriesOf(page, 1);
  await expect(deliveries.filter({ hasText: 'ops' })).toContainText('delivered');
  expect(ops.posts.filter(({ status }) => status === 200)).toEqual([
    expect.objectContaining({ type: 'application/json' }),
  ]);
  expect(chat.posts).toEqual([expect.objectContaining({ type: 'text/plain;charset=UTF-8', body: ops.posts[0].body })]);
  expect(chat.preflights).toBe(0);

  const { body } = chat.posts[0];
  const { text, hash } = JSON.parse(body);
  const line = (await download(page, 'Download (JSON lines)')).toString().trimEnd();
  expect(body).toBe(`{"text":${JSON.stringify(text)},${line.slice(1)}`);
  expect(text).toContain('&lt;!channel&gt; &amp; @\u200bhere');
  const [, recipe] = /```sh\n(.*)\n```/.exec(readFileSync('docs/webhooks.md', 'utf8'));
  writeFileSync(info.outputPath('body.json'), body);
  expect(execFileSync('sh', ['-c', recipe], { cwd: info.outputDir }).toString()).toContain(hash);
});

test('an address gets one post at a time from all tabs and names, and holds up no other', async ({ page, serve }) => {
  const slow = await serve(startReceiver({ answer: () => undefined }));
  const quick = await serve(startReceiver({ cors: true }));
  await savePolicy(page, 'allow get_order notify slow, twin, quick');
  await addWebhook(page, 'slow', slow.url);
  await addWebhook(page, 'twin', slow.url);
  await addWebhook(page, 'quick', quick.url, true);
  const other = await page.context().newPage();
  await other.goto('./');
  await call(other, 'get_order', ORDER);
  await call(page, 'get_order', ORDER);
  await expect.poll(() => seqs(quick)).toEqual([1, 2]);
  expect(seqs(slow)).toEqual([1]);

  slow.answer = () => [200];
  await page.reload();
  // The post that the reload cut short is made again.
  await expect.poll(() => seqs(slow).sort()).toEqual([1, 1, 1, 2, 2]);
  await expect((await deliveriesOf(other, 1)).filter({ hasText: 'slow' })).toContainText('sent but unconfirmed');
  await other
    .getByRole('list', { name: 'Webhook deliveries' })
    .getByRole('button', { name: 'Send again' })
    .first()
    .click();
  await expect.poll(() => seqs(slow).sort()).toEqual([1, 1, 1, 1, 2, 2]);
});

for (const cors of [true, false]) {
  test(`a post that a reload cut short is made again, ${cors ? 'with' : 'without'} CORS`, async ({ page, serve }) => {
    const ops = await serve(startReceiver({ cors, answer: (nth) => (nth === 1 ? undefined : [200]) }));
    await savePolicy(page, 'allow get_order notify ops');
    await addWebhook(page, 'ops', ops.url, cors);
    await call(page, 'get_order', ORDER);
    await expect.poll(() => seqs(ops)).toEqual([1]);
    await page.reload();
    await expect(await deliveriesOf(page, 1)).toContainText(cors ? 'delivered' : 'sent but unconfirmed');
    expect(seqs(ops)).toEqual([1, 1]);
  });
}

test('Retry-After holds back its address, across a reload, until a person says to try now', async ({ page, serve }) => {
  const busy = await serve(startReceiver({ cors: true, answer: () => [429, { 'retry-after': '3600' }] }));
  const free = await serve(startReceiver({ cors: true }));
  await savePolicy(page, 'allow get_order notify busy, free');
  await addWebhook(page, 'busy', busy.url, true);
  await addWebhook(page, 'free', free.url, true);
  await call(page, 'get_order', ORDER);
  await expect((await deliveriesOf(page, 1)).filter({ hasText: 'busy' })).toContainText(/HTTP 429.*Next try/);
  await page.reload();
  for (const seq of [2, 3]) {
    await call(page, 'get_order', ORDER);
    await expect.poll(() => seqs(free)).toContain(seq);
  }
  expect(seqs(busy)).toEqual([1]);
  await openTab(page, 'Log');
  await button(page, 'Webhooks: 3 waiting').click();
  await page.getByRole('dialog', { name: 'Outbox' }).getByRole('button', { name: 'Try now' }).first().click();
  await expect.poll(() => seqs(busy)).toHaveLength(2);
});

test('a name with no address fails, and can be tested and sent again once it has one', async ({ page, serve }) => {
  const ops = await serve(startReceiver({ cors: true, answer: (nth) => [nth === 1 ? 500 : 200] }));
  await savePolicy(page, 'allow get_order notify ops');
  await call(page, 'get_order', ORDER);
  await expect(await deliveriesOf(page, 1)).toContainText(/failed.*no address/);

  await addWebhook(page, 'ops', ops.url, true);
  await button(page, 'Send a test').click();
  await expect(status(page, 'Test of ops')).toContainText(/failed.*HTTP 500/);
  await button(page, 'Send a test').click();
  await expect(status(page, 'Test of ops')).toContainText('delivered');

  await openTab(page, 'Log');
  await button(page, 'Webhooks: 1 failed').click();
  await page.getByRole('dialog', { name: 'Outbox' }).getByRole('button', { name: 'Send again' }).click();
  await expect(await deliveriesOf(page, 1)).toContainText('delivered');
  expect(seqs(ops)).toEqual([undefined, undefined, 1]);
});

test('a retry that was planned by a clock that was ahead does not wait for that date', async ({ page, serve }) => {
  const ops = await serve(startReceiver({ cors: true, answer: (nth) => [nth === 1 ? 503 : 200] }));
  await savePolicy(page, 'allow get_order notify ops');
  await addWebhook(page, 'ops', ops.url, true);
  await page.clock.setFixedTime(Date.now() + 30 * 86_400_000);
  await call(page, 'get_order', ORDER);
  await expect(await deliveriesOf(page, 1)).toContainText('503');
  await page.clock.setFixedTime(Date.now());
  await page.reload();
  await expect.poll(() => seqs(ops)).toEqual([1, 1]);
});

test('finished deliveries do not pile up', async ({ page, serve }) => {
  const ops = await serve(startReceiver({ cors: true }));
  await savePolicy(page, 'allow get_order notify ops');
  await addWebhook(page, 'ops', ops.url, true);
  const addAndList = (count) =>
    page.evaluate(async (count) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await done(indexedDB.open('okay-guard'))).transaction('outbox', 'readwrite').objectStore('outbox');
      for (let n = 0; n < count; n++)
        store.add({ seq: 100 + n, webhook: 'ops', state: 'delivered', attempts: 1, due: 0 });
      return (await done(store.getAll())).map(({ seq }) => seq);
    }, count);
  await addAndList(2000);
  await call(page, 'get_order', ORDER);
  await expect(await deliveriesOf(page, 1)).toContainText('delivered');
  expect(await addAndList(0)).toEqual([...Array.from({ length: 1999 }, (_, n) => 101 + n), 1]);
});

test('an address gets nothing more until a second has passed on the page’s clock', async ({ page, serve }) => {
  const [shared, apart] = [await serve(startReceiver({ cors: true })), await serve(startReceiver({ cors: true }))];
  await page.clock.install({ time: 0 });
  await page.reload();
  await savePolicy(page, 'allow get_order notify one, two\nallow list_orders notify apart');
  for (const name of ['one', 'two']) await addWebhook(page, name, shared.url, true);
  await addWebhook(page, 'apart', apart.url, true);
  await openTab(page, 'Agent');
  await page.clock.pauseAt(3_600_000);
  await call(page, 'get_order', ORDER);
  await expect.poll(() => seqs(shared)).toEqual([1]);

  await page.clock.runFor(999);
  await call(page, 'list_orders', {});
  await expect.poll(() => seqs(apart)).toEqual([2]);
  expect(seqs(shared)).toEqual([1]);
  await page.clock.runFor(1000);
  await expect.poll(() => seqs(shared)).toEqual([1, 1]);
});

test('a waiting call is announced, signed and masked, with a link that opens it, and never late', async ({
  page,
  serve,
}) => {
  const ops = await serve(startReceiver({ cors: true, answer: (nth) => [nth === 1 ? 503 : 200] }));
  const down = await serve(startReceiver({ cors: true, answer: () => [503] }));
  await savePolicy(page, 'ask create_refund\nmask reason\nnotify ops, down on waiting');
  await openTab(page, 'Settings');
  await page.getByRole('checkbox', { name: 'The receiver allows CORS' }).check();
  await button(page, 'Make a secret').click();
  const secret = await textbox(page, 'Signing secret').inputValue();
  await addWebhook(page, 'ops', ops.url, true);
  expect(await page.content()).not.toContain(secret);
  await textbox(page, 'Webhook name').fill('down');
  await textbox(page, 'Webhook URL').fill(down.url);
  await page.getByRole('combobox', { name: 'Message format' }).selectOption('Discord');
  await button(page, 'Add webhook').click();
  await expect(status(page, 'Webhook status')).toContainText('Added down');

  await startCall(page, 'create_refund', { ...ORDER, amount: 5, reason: 'a private matter' });
  await expect.poll(() => ops.posts.map(({ status }) => status)).toEqual([503, 200]);
  const [first, second] = ops.posts.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(second).toEqual(first);
  expect(ops.posts[1].headers['webhook-id']).toBe(ops.posts[0].headers['webhook-id']);
  expect(first.waiting.action.arguments.reason).toBe('[masked]');
  expect(down.posts[0].url).toMatch(/\?wait=true$/);
  expect(JSON.parse(down.posts[0].body).content).toContain(first.waiting.link);
  expect(JSON.stringify([ops.posts, down.posts])).not.toContain('a private matter');
  const notices = page.getByRole('complementary', { name: 'Notices' });
  await expect(notices).toContainText('Messages to down are not getting through');

  const other = await page.context().newPage();
  await other.goto(first.waiting.link);
  await button(other, 'Approve').click();
  await expect(notices).toContainText('1 webhook message was not delivered');
  await button(page, 'See the messages').click();
  await expect(page.getByRole('dialog', { name: 'Outbox' })).toContainText(/HTTP 503. The question is over/);
  await expect(button(page, 'Send again')).toHaveCount(0);
});
