// What the journal and the people at the studio are told when the tab or the relay is not there.
import { expect } from '@playwright/test';
import { connect } from 'okay-guard/client';
import { readDatabase, storedRecords } from './support/database';
import { runHook } from './support/hook-process';
import { connected, pair, test } from './support/relay';
import { button, openTab, prepareCalls, savePolicy, status } from './support/studio';

const ask = (id, operation, args = {}) => ({ id, service: 'bank', operation, agent: 'teller', arguments: args });
const outcomes = async (page) => (await storedRecords(page)).map(({ outcome }) => outcome);
const DAY = 24 * 60 * 60_000;

async function teller(page, relay, policy = 'default block\nallow look\nask pay') {
  await savePolicy(page, policy);
  await openTab(page, 'Agent');
  return connect({ agent: 'teller', home: relay.home });
}

async function reopen(context, relay, time?) {
  const page = await context.newPage();
  if (time) await page.clock.setSystemTime(time);
  await page.goto(`${relay.url}/#/agent`);
  await connected(page);
  return page;
}

test('calls blocked with no tab, and with no relay either, are recorded by the next tab and shown', async ({
  page,
  context,
  relay,
}) => {
  const guard = await teller(page, relay);
  await page.close();
  await relay.kill();
  const event = { hook_event_name: 'PreToolUse', session_id: 's', tool_name: 'Bash', tool_input: { command: 'ls' } };
  const [hook] = await Promise.all([runHook(relay.home, event), guard.call('look', { at: 1 }, () => 'done')]);
  expect(hook.code).toBe(2);
  await relay.start();
  expect(await guard.call('pay', { amount: 9, password: 'hunter2-hunter2' }, () => 'done')).toMatchObject({
    blocked: true,
  });

  const next = await reopen(context, relay);
  await expect(status(next, 'Outage')).toContainText('3 calls were blocked while no tab answered');
  const records = (await storedRecords(next)).map(({ action, decision }) => [
    action.operation,
    action.arguments,
    decision.by,
  ]);
  expect(records.sort()).toEqual([
    ['Bash', '[not captured]', 'guard'],
    ['look', '[not captured]', 'guard'],
    ['pay', { amount: 9, password: '[masked]' }, 'guard'],
  ]);
  await next.getByRole('link', { name: 'See the calls' }).click();
  await expect(status(next, 'Journal count')).toContainText('3');
  await openTab(next, 'Agent');
  await status(next, 'Outage').getByRole('button', { name: 'Dismiss' }).click();
  await expect(status(next, 'Outage')).toHaveCount(0);
});

test('an approval that cannot leave is not-sent, its approver is told, and the budget is whole', async ({
  page,
  relay,
}) => {
  await teller(page, relay, 'block pay when count(pay in 1d) >= 1\nask pay');
  // An agent that leaves no note, so the tab alone must know.
  void relay.post('/v1/calls', ask('a', 'pay')).catch(() => undefined);
  await expect(button(page, 'Approve')).toBeEnabled();
  await expect(page.getByRole('list', { name: 'Connected' })).toBeVisible();
  // The tab's patience is then ours to end, however slow the machine is.
  await page.evaluate(() => {
    const real = window.setTimeout;
    window.setTimeout = (work, ms) => (ms === 6000 ? (window.giveUp = work) : real(work, ms));
  });
  await relay.kill();
  await expect(status(page, 'Relay')).toHaveText('Relay not running');
  await button(page, 'Approve').click();
  await expect.poll(async () => (await readDatabase(page)).pending[0]?.stage).toBe('sending');
  await page.evaluate(() => window.giveUp());
  await expect(page.getByRole('alert')).toContainText('You approved pay, but it was not sent. The relay stopped');
  expect(await outcomes(page)).toMatchObject([{ status: 'not-sent', released: true }]);

  await relay.start();
  await connected(page);
  const second = relay.post('/v1/calls', ask('b', 'pay'));
  await button(page, 'Approve').click();
  expect(await second).toMatchObject({ effect: 'allow' });
  await relay.post('/v1/calls/b/outcome', { status: 'error', answer: 'Declined.' });
  await expect(page.getByRole('alert').last()).toContainText('You approved pay, but it failed. Declined.');
});

test('an outcome that the relay held is kept a month later, and dead questions are gone', async ({
  page,
  context,
  relay,
}) => {
  await teller(page, relay);
  const began = Date.now();
  await relay.post('/v1/calls', ask('slow', 'look'));
  const questions = Promise.all(['a', 'b', 'c', 'd'].map((id) => relay.post('/v1/calls', ask(id, 'pay'))));
  await expect(button(page, 'Refuse all 4…')).toBeVisible();
  await page.close();
  await Promise.all([questions, relay.post('/v1/calls/slow/outcome', { status: 'ok', answer: 'seen' })]);
  const longest = Date.now() - began;

  const next = await reopen(context, relay, Date.now() + 30 * DAY);
  await expect.poll(() => outcomes(next)).toHaveLength(5);
  const [held] = (await outcomes(next)).filter((outcome) => outcome.status !== 'not-sent');
  expect(held).toMatchObject({ status: 'ok', answer: 'seen' });
  expect(held.ms).toBeLessThan(longest);
  await expect(next.getByText('Nothing is waiting')).toBeVisible();
});

test('Refuse all also refuses the questions whose tab closed while its dialog was open', async ({
  page,
  context,
  relay,
}) => {
  await teller(page, relay, 'ask *');
  for (const id of ['a', 'b']) void relay.post('/v1/calls', ask(id, 'pay')).catch(() => undefined);
  await expect(page).toHaveTitle(/^\(2\)/);
  const other = await reopen(context, relay);
  await (
    await prepareCalls(other, 4, 'get_order', { order: 'A-1' })
  )();
  await button(other, 'Refuse all 6…').click();
  // The first tab must not give its questions up by itself.
  await page.evaluate(() => void (window.setTimeout = () => 0));
  await relay.kill();
  await page.close();
  await expect(other).toHaveTitle(/^\(4\)/);
  await button(other, 'Refuse them').click();
  const verdicts = async () => (await storedRecords(other)).map(({ person }) => person?.verdict);
  await expect.poll(verdicts).toEqual(Array(6).fill('refused'));
});

test('a question that goes to a newly paired browser says so', async ({ page, browser, relay }) => {
  const guard = await teller(page, relay);
  await relay.kill();
  await relay.start();
  await connected(page);
  const paid = guard.call('pay', {}, () => 'done');
  await expect(button(page, 'Approve')).toBeVisible();
  const other = await (await browser.newContext({ serviceWorkers: 'block' })).newPage();
  await pair(other, relay);
  await expect
    .poll(() => outcomes(page))
    .toMatchObject([{ note: expect.stringContaining('Another browser was paired') }]);
  await other.context().close();
  await paid;
});
