import { expect, test } from '@playwright/test';
import { readDatabase, storedRecords } from './support/database';
import { button, call, checkChain, download, openTab, savePolicy, status } from './support/studio';

test.beforeEach(({ page }) => page.goto('./'));

test('a new user runs the sample agent, approves its question and checks the journal', async ({ page }) => {
  await expect(page.getByText(/^Scripted/)).toBeVisible();
  await button(page, 'Run the sample agent').click();
  await button(page, 'Approve').click();
  await expect(button(page, 'Run the sample agent')).toBeEnabled();
  expect(await checkChain(page)).toMatch(/^The journal is whole/);

  const records = await storedRecords(page);
  expect(records.map(({ decision, outcome }) => `${decision.effect} by ${decision.by}: ${outcome.status}`)).toEqual([
    'allow by rule: ok',
    'allow by rule: ok',
    'allow by rule: ok',
    'allow by proof: ok',
    'block by rule: not-sent',
    'block by default: not-sent',
    'allow by rule: error',
    'ask by rule: ok',
  ]);
  expect(records[2].masked).toEqual(['/action/arguments/api_key']);
  expect(records.map(({ outcome }) => outcome.ticket)).toEqual([1, 2, 3, 4, undefined, undefined, 5, 6]);
});

test('the shop keeps its refunds through a reload, and rejects one above what is left', async ({ page }) => {
  await savePolicy(page, 'allow *');
  await call(page, 'create_refund', { order_id: 'o-1', amount: 80_000, unheard_of: true });
  await page.reload();
  await call(page, 'create_refund', { order_id: 'o-1', amount: 10_001 });
  await expect(status(page, 'Call result')).toContainText('10001 is more than the 10000 left');
  const [first, second] = await storedRecords(page);
  expect([first.outcome.status, second.outcome.status]).toEqual(['ok', 'error']);
  expect(second.action.run).toBe(first.action.run);
});

test('a secret that the service quotes back is nowhere in the database or the downloads', async ({ page }) => {
  const secret = ['correct', 'horse', 'battery'].join('-');
  await savePolicy(page, 'allow *');
  await call(page, 'get_order', {
    order_id: secret,
    password: secret,
    max_tokens: 512,
    idempotency_key: 'idem-12345678',
  });
  await expect(status(page, 'Call result')).toContainText(secret);
  await call(page, 'create_refund', { order_id: 'o-1', amount: 5, reason: `PASSWORD=${secret}` });

  await openTab(page, 'Log');
  for (const text of [
    JSON.stringify(await readDatabase(page)),
    String(await download(page, 'Download (JSON lines)')),
    String(await download(page, 'Download (CSV)')),
  ]) {
    expect(text).not.toContain(secret);
    expect(text).toContain('idem-12345678');
  }
  const [record] = await storedRecords(page);
  expect(record.action.arguments.max_tokens).toBe(512);
  expect(record.masked).toContain('/outcome/answer/error');
});

test('arguments that are not JSON are blocked by the guard and recorded as they came', async ({ page }) => {
  await call(page, 'get_order', '{"order_id": ');
  expect(await storedRecords(page)).toMatchObject([
    {
      action: { arguments: '{"order_id": ' },
      decision: { effect: 'block', by: 'guard' },
      outcome: { status: 'not-sent' },
    },
  ]);
});
