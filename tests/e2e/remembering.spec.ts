// Approvals that last, and the Agent tab of someone who answers many questions.
import { expect } from '@playwright/test';
import { storedRecords } from './support/database';
import { restoreJournal } from './support/journal-files';
import { test } from './support/relay';
import {
  button,
  checkChain,
  download,
  openAnotherTab,
  openTab,
  pressUntilGone,
  savePolicy,
  startCall,
  textbox,
} from './support/studio';

const POLICY = 'ask * when does "publish a branch" remember\nask * when runs "pkill"\nallow *';
const FROM = { service: 'claude-code', agent: 'claude-code', run: 'r-1', cwd: '/srv/app' };

const bash = (relay, id, command) =>
  relay.post('/v1/calls', { id, ...FROM, operation: 'Bash', arguments: { command } });
const card = (page, text) => page.getByRole('article').filter({ hasText: text });
const remembered = (page) => page.getByRole('region', { name: 'Remembered approvals' });

test('an approval for the project covers waiting and later calls, is in the Log, and can be withdrawn', async ({
  page,
  relay,
}) => {
  await savePolicy(page, POLICY);
  await openTab(page, 'Agent');
  const [first, second] = [bash(relay, '1', 'git push origin one'), bash(relay, '2', 'git push origin two')];
  const mixed = bash(relay, '3', 'pkill vite; git push origin three');
  await expect(card(page, 'three').getByRole('list', { name: 'Why it is held' }).getByRole('listitem')).toHaveCount(2);
  await expect(card(page, 'three')).toContainText('The rest is asked about each time');
  await expect(button(card(page, 'origin one'), 'Approve for this run')).toHaveAccessibleDescription(
    /covers pushing branches to origin/,
  );

  await textbox(card(page, 'origin one'), 'Your name').fill('Ana');
  await pressUntilGone(card(page, 'origin one'), 'Approve for this project');
  for (const answer of [await first, await second, await bash(relay, '4', 'git push origin four')])
    expect(answer.effect).toBe('allow');
  await pressUntilGone(card(page, 'three'), 'Refuse');
  expect((await mixed).effect).toBe('block');
  for (const id of ['1', '2', '4']) await relay.post(`/v1/calls/${id}/outcome`, { status: 'ok' });

  const [, given, ...covered] = await storedRecords(page);
  expect(given.person).toMatchObject({ verdict: 'approved', name: 'Ana', remembered: { for: 'project' } });
  for (const { person } of covered) expect(person).toMatchObject({ verdict: 'approved-earlier', approval: given.id });
  expect(await checkChain(page)).toMatch(/^The journal is whole/);
  expect((await download(page, 'Download (CSV)')).toString().split(given.id)).toHaveLength(4);
  await page.goto(`${relay.url}/#/log?record=4`);
  await page.getByRole('link', { name: 'The earlier approval' }).click();
  await expect(page.getByRole('row').filter({ hasText: 'git push' })).toHaveText([/origin one/]);

  await openTab(page, 'Agent');
  await page.reload();
  await expect(remembered(page)).toContainText(/pushing branches to origin.*\/srv\/app.*Ana/s);
  await button(remembered(page), 'Withdraw').click();
  await expect(remembered(page)).toHaveCount(0);
  const later = bash(relay, '5', 'git push origin five');
  await pressUntilGone(card(page, 'five'), 'Refuse');
  expect((await later).effect).toBe('block');
});

test('another tab gives an approval, and a changed rule ends it for good', async ({ page, context }) => {
  const policy = 'ask create_refund remember order_id';
  await page.goto('./');
  await savePolicy(page, policy);
  for (const amount of [1, 2]) await startCall(page, 'create_refund', { order_id: 'o-1', amount });
  const other = await openAnotherTab(context);
  await expect(other.getByRole('article')).toHaveCount(2);
  await pressUntilGone(card(other, /amount: ?1/), 'Approve for this agent');
  await expect
    .poll(async () => (await storedRecords(page)).map(({ person }) => person.verdict).sort())
    .toEqual(['approved', 'approved-earlier']);

  await expect(remembered(page)).toContainText('create_refund with order_id = "o-1"');
  await savePolicy(other, `${policy}, amount`);
  await savePolicy(other, policy);
  await expect(remembered(page)).toHaveCount(0);
  await startCall(page, 'create_refund', { order_id: 'o-1', amount: 3 });
  await expect(page.getByRole('article')).toHaveCount(1);
});

test('on a laptop several of eight calls are in view, and no old filter or note comes back', async ({
  page,
  relay,
}) => {
  await page.setViewportSize({ width: 1366, height: 680 });
  await savePolicy(page, 'ask * remember');
  await openTab(page, 'Agent');
  const ask = (id, operation) =>
    relay.post('/v1/calls', { id, ...FROM, operation, arguments: { id } }).catch(() => undefined);
  for (let index = 0; index < 8; index++) void ask(`c-${index}`, index < 2 ? 'refund' : 'mail');
  await expect(button(page, 'Approve for this project')).toHaveCount(8);
  for (const index of [0, 1, 2]) await expect(button(page, 'Approve').nth(index)).toBeInViewport();
  await expect(button(page, 'Run the sample agent')).toBeHidden();
  await expect(button(page, 'Codex')).toBeHidden();

  await page.getByRole('combobox', { name: 'Show', exact: true }).selectOption('claude-code: refund');
  await button(page, 'Refuse all 2…').click();
  await textbox(page, 'Note to their agents').fill('Refunded already');
  await button(page, 'Refuse them').click();
  await expect(page.getByRole('article')).toHaveCount(6);
  void ask('late', 'refund');
  await button(page, 'Refuse all 7…').click();
  await expect(textbox(page, 'Note to their agents')).toHaveValue('');
});

test('on a phone nothing slides under the finger that refused', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.clock.install();
  await page.goto('./');
  await savePolicy(page, 'ask *');
  await startCall(page, 'get_order', { order_id: 'o-1' });
  await expect(button(page, 'Refuse')).toBeEnabled();
  const topOfSample = async () => (await button(page, 'Run the sample agent').boundingBox()).y;
  await button(page, 'Refuse').scrollIntoViewIfNeeded();
  const before = await topOfSample();
  // The room is kept by a timer, which must not run out on a slow machine.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await button(page, 'Refuse').click();
  await expect(async () => {
    await page.clock.runFor(50);
    await expect(page.getByRole('article')).toHaveCount(0, { timeout: 500 });
  }).toPass();
  expect(await topOfSample()).toBeCloseTo(before, 0);
});

test('a reload keeps changed arguments, or says that it dropped them if they hold a secret', async ({
  page,
  relay,
}) => {
  await savePolicy(page, 'ask *');
  await openTab(page, 'Agent');
  const answer = bash(relay, '1', 'make all');
  await button(page, 'Change the arguments').click();
  await textbox(page, 'What to send instead').fill('{"command": "make test"}');
  await page.reload();
  await expect(textbox(page, 'What to send instead')).toHaveValue('{"command": "make test"}');
  await textbox(page, 'What to send instead').fill('{"command": "make", "password": "correct-horse-9"}');
  await page.reload();
  await expect(page.getByRole('article')).toContainText(/Your changes to the arguments were dropped.*make all/s);
  await pressUntilGone(page.getByRole('article'), 'Refuse');
  expect((await answer).effect).toBe('block');
});

test('a restore revives no approval', async ({ page }) => {
  await page.goto('./');
  await savePolicy(page, 'default ask remember');
  await startCall(page, 'get_order', { order_id: 'o-1' });
  await pressUntilGone(page.getByRole('article'), 'Approve for this agent');
  await expect(remembered(page)).toContainText('every call of get_order');
  await openTab(page, 'Settings');
  await button(page, 'Start a new journal').click();
  const zip = await download(page, 'Download the old journal');
  await Promise.all([page.waitForEvent('load'), button(page, 'Remove it and start').click()]);
  await restoreJournal(page, { 'journal.zip': zip });
  await startCall(page, 'get_order', { order_id: 'o-1' });
  await expect(page.getByRole('article')).toHaveCount(1);
  await expect(remembered(page)).toHaveCount(0);
});
