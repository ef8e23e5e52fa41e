import { expect, test } from '@playwright/test';
import { storedRecords } from './support/database';
import { button, openAnotherTab, openTab, savePolicy, startCall, status, textbox } from './support/studio';

const refund = { order_id: 'o-1', amount: 30_000 };
const ended = (page) => expect(status(page, 'Call result')).toContainText(/#\d/);

async function ask(page, policy = 'ask create_refund', args = refund) {
  await page.goto('./');
  await savePolicy(page, policy);
  await startCall(page, 'create_refund', args);
}

async function changeArguments(page, change) {
  await button(page, 'Change the arguments').click();
  const box = textbox(page, 'What to send instead');
  await box.fill(JSON.stringify({ ...JSON.parse(await box.inputValue()), ...change }));
}

test('a waiting call shows in the title and on every tab, and a refusal is recorded with its note', async ({
  page,
}) => {
  await ask(page);
  await expect(page).toHaveTitle(/^\(1\) Waiting/);
  for (const tab of ['Policy', 'Log', 'Tests', 'Settings']) {
    await openTab(page, tab);
    await expect(page.getByText('1 call is waiting for a person')).toBeVisible();
  }
  await page.getByRole('link', { name: 'Review' }).click();
  await textbox(page, 'Your name').fill('lead');
  await textbox(page, 'Note').fill('Refunded already');
  await button(page, 'Refuse').click();
  await expect(status(page, 'Call result')).toContainText('Refused by lead: Refunded already');
  await expect(page).toHaveTitle('okay-guard');
  const [{ person, outcome }] = await storedRecords(page);
  expect(person).toEqual({ verdict: 'refused', name: 'lead', note: 'Refunded already', ms: expect.any(Number) });
  expect(outcome).toEqual({ status: 'not-sent' });
});

test('another browser tab approves with changed arguments, and the real masked value is sent', async ({
  page,
  context,
}) => {
  await ask(page, 'ask create_refund\nmask order_id');
  const other = await openAnotherTab(context);
  await changeArguments(other, { amount: 25_000 });
  await button(other, 'Approve').click();
  await ended(page);
  expect(await storedRecords(page)).toMatchObject([
    {
      action: { arguments: { order_id: '[masked]', amount: 30_000 } },
      person: { verdict: 'approved', arguments: { order_id: '[masked]', amount: 25_000 }, decision: { effect: 'ask' } },
      outcome: { status: 'ok', answer: { left: 65_000 }, ticket: 1 },
      masked: expect.arrayContaining(['/action/arguments/order_id', '/person/arguments/order_id']),
    },
  ]);
});

test('an edit that would send the mask itself cannot be approved', async ({ page }) => {
  await ask(page, 'ask create_refund\nmask order_id');
  await changeArguments(page, { reason: 'see [masked]' });
  await expect(page.getByText('arguments.reason holds [masked]')).toBeVisible();
  await expect(button(page, 'Approve')).toBeDisabled();
});

test('changed arguments that the policy blocks are not sent', async ({ page }) => {
  await ask(page, 'block create_refund when amount > 50000\nask create_refund');
  await changeArguments(page, { amount: 60_000 });
  await button(page, 'Approve').click();
  await ended(page);
  const [{ person, outcome }] = await storedRecords(page);
  expect(person).toMatchObject({ verdict: 'approved', decision: { effect: 'block' } });
  expect(outcome).toEqual({ status: 'not-sent' });
});

test('a call that nobody answers runs out of time', async ({ page }) => {
  await ask(page, 'ask create_refund within 1s');
  await ended(page);
  expect(await storedRecords(page)).toMatchObject([
    { person: { verdict: 'timed-out' }, outcome: { status: 'not-sent' } },
  ]);
});

test('saving a policy that blocks a waiting call ends it, with a note', async ({ page, context }) => {
  await ask(page);
  const other = await openAnotherTab(context);
  await savePolicy(other, 'allow create_refund');
  await expect(button(page, 'Approve')).toBeVisible();
  await savePolicy(other, 'policy stricter\nblock create_refund');
  await ended(page);
  const [{ person, outcome }] = await storedRecords(page);
  expect(person).toBeUndefined();
  expect(outcome).toEqual({ status: 'not-sent', note: expect.stringContaining('stricter') });
});

test('markup, invisible characters and huge values cannot disguise what is being approved', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const deep = Array.from({ length: 90 }).reduce((inner) => ({ inner }), 1);
  await ask(page, 'ask *', { to: 'acct-\u202e0001\u200b', html: '<img src=x>', long: 'x'.repeat(50_000), deep });
  const question = page.getByRole('article');
  await expect(question).toContainText('acct-U+202E0001U+200B');
  await expect(question).toContainText('<img src=x>');
  await expect(question).toContainText('49,400 more characters');
  expect(await page.getByRole('tabpanel').evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
});

test('a notification tells of a waiting call once the user has allowed them', async ({ page }) => {
  // Headless Chromium has no notification centre to look in.
  await page.addInitScript(() => {
    window.shown = [];
    window.Notification = class extends EventTarget {
      static permission = 'default';
      static requestPermission = async () => (this.permission = 'granted');
      constructor(title, { body }) {
        super();
        window.shown.push(body);
      }
      close = () => window.shown.pop();
    };
  });
  await page.goto('./');
  await button(page, 'Notify me').click();
  await button(page, 'Run the sample agent').click();
  await expect.poll(() => page.evaluate(() => window.shown)).toEqual(['shop wants to call create_refund']);
  await button(page, 'Refuse').click();
  await expect.poll(() => page.evaluate(() => window.shown)).toEqual([]);
});
