import { expect, test } from '@playwright/test';
import { datedJournal, daysAgo } from '../dated-journal';
import { restoreJournal, stored } from './support/journal-files';
import { afterLock, holdLock, waitingForLocks } from './support/locks';
import {
  button,
  call,
  checkChain,
  download,
  downloadRecords,
  openTab,
  savePolicy,
  status,
  textbox,
} from './support/studio';

const DAY_MS = 86_400_000;
const ORDER = { order_id: 'o-1' };

async function keep(page, days) {
  await openTab(page, 'Settings');
  await textbox(page, 'Days to keep').fill(String(days));
  await button(page, 'Turn on retention').click();
}

const numbers = async (page) => (await downloadRecords(page)).map(({ seq }) => seq);
const question = (page) => page.getByRole('alert').filter({ has: button(page, 'Remove them anyway') });

test.beforeEach(({ page }) => page.goto('./'));

test('100 days kept to 90 is whole, and says what goes before and after', async ({ page }) => {
  const days = Array.from({ length: 100 }, (_, index) => daysAgo(100 - index));
  const removal = `10 days, ${days[0]} to ${days[9]}, with 20 records (#1 to #20)`;
  await restoreJournal(page, (await datedJournal(days)).files);
  await openTab(page, 'Settings');
  await expect(status(page, 'Retention preview')).toContainText(`This will remove ${removal}`);
  expect(await numbers(page)).toHaveLength(200);

  await keep(page, 90);
  await expect(status(page, 'Retention result')).toContainText(`Removed ${removal}`);
  expect(await checkChain(page)).toMatch(/^The journal is whole.*#20/);
  await expect(status(page, 'Journal count')).toHaveText('180 calls');

  await page.clock.setFixedTime(Date.now() + 2 * DAY_MS);
  await page.reload();
  await expect(status(page, 'Journal count')).toHaveText('176 calls');
  expect(await checkChain(page)).toMatch(/^The journal is whole.*#24/);
});

test('records leave the tail and the outbox too', async ({ page }) => {
  await page.clock.setFixedTime(Date.now() - 5 * DAY_MS);
  await call(page, 'get_order', ORDER);
  await page.clock.setFixedTime(Date.now());
  await page.reload();
  await call(page, 'get_order', ORDER);
  await savePolicy(page, 'allow *');
  await page.evaluate(async () => {
    const db = await new Promise(
      (resolve) => (indexedDB.open('okay-guard').onsuccess = (e) => resolve(e.target.result)),
    );
    const tx = db.transaction('outbox', 'readwrite');
    for (const seq of [1, 2])
      tx.objectStore('outbox').put({ seq, webhook: 'a', line: '{}', state: 'failed', attempts: 1, due: 0 });
    await new Promise((resolve) => (tx.oncomplete = resolve));
  });
  await keep(page, 3);
  await expect(status(page, 'Retention result')).toContainText('1 record (#1)');
  expect(await stored(page, 'outbox')).toMatchObject([{ seq: 2 }]);
  expect(await numbers(page)).toEqual([2]);
  expect(await checkChain(page)).toMatch(/^The journal is whole/);
});

test('it asks before removing days with findings', async ({ page }) => {
  const days = [20, 1].map(daysAgo);
  const { files, lines } = await datedJournal(days);
  await restoreJournal(page, { ...files, [`${days[0]}.jsonl`]: `${lines[0]}${lines[1].slice(0, 99)}\n` });
  await keep(page, 7);
  await expect(question(page)).toContainText('1 finding');
  expect(await checkChain(page)).toMatch(/^The journal is broken/);
  await page.getByRole('link', { name: 'Open Settings' }).click();
  await button(page, 'Remove them anyway').click();
  await expect(status(page, 'Retention result')).toContainText('(#1 to #2)');
  await expect(textbox(page, 'Days to keep')).toBeFocused();
  await openTab(page, 'Log');
  await expect(status(page, 'Chain check')).toHaveText(/^The journal is whole/);
});

test('turning it off stops a removal that is waiting for its turn', async ({ page }) => {
  await restoreJournal(page, (await datedJournal([20, 1].map(daysAgo))).files);
  const release = await holdLock(page, 'tree');
  await keep(page, 7);
  await expect.poll(() => waitingForLocks(page)).toContain('tree');
  await button(page, 'Turn off retention').click();
  await expect(button(page, 'Turn on retention')).toBeVisible();
  await release();
  await afterLock(page, 'retention');
  expect(await numbers(page)).toEqual([1, 2, 3, 4]);
});

test('days that go during a check are not reported as mismatched', async ({ page, context }) => {
  await restoreJournal(page, (await datedJournal([20, 1].map(daysAgo))).files);
  const checking = await context.newPage();
  await checking.goto('./');
  // The check has taken its snapshot when it asks for its worker.
  const removeFirst = async (route) => {
    await keep(page, 7);
    await expect(status(page, 'Retention result')).toContainText('(#1 to #2)');
    await route.continue();
  };
  await checking.route('**/check.worker*', removeFirst, { times: 1 });
  const said = await checkChain(checking);
  expect(await numbers(page)).toEqual([3, 4]);
  expect(said).toMatch(/^The journal is whole: 4 records/);
  expect(said).not.toContain('Rebuilt');
});

test('a record missing just after the days that go is not passed off as removed', async ({ page }) => {
  const days = [20, 1].map(daysAgo);
  const { files, lines } = await datedJournal(days);
  await restoreJournal(page, { ...files, [`${days[1]}.jsonl`]: lines[3] });
  await keep(page, 7);
  await expect(question(page)).toContainText('1 finding');
  expect(await checkChain(page)).toMatch(/^The journal is broken.*#3/);
});

for (const [window, reason] of [
  ['30d', 'looks back 30 days'],
  ['this run', '1 run still going on'],
]) {
  test(`it asks before removing days that a count in ${window} needs`, async ({ page }) => {
    await restoreJournal(page, (await datedJournal([20, 0].map(daysAgo), { run: 'long' })).files);
    await savePolicy(page, `block get_order when count(get_order in ${window}) > 9\nallow *`);
    await keep(page, 7);
    await expect(question(page)).toContainText(reason);
    await button(page, 'Keep them, and turn retention off').click();
    await expect(button(page, 'Turn on retention')).toBeVisible();
    expect(await numbers(page)).toEqual([1, 2, 3, 4]);
  });
}

test('a wrong clock removes nothing, even once a call has been sealed by it', async ({ page }) => {
  await call(page, 'get_order', ORDER);
  await keep(page, 7);
  await expect(button(page, 'Turn off retention')).toBeVisible();
  await page.clock.setFixedTime(Date.now() + 200 * DAY_MS);
  await page.reload();
  await expect(question(page)).toContainText('every record');
  await call(page, 'get_order', ORDER);
  await page.reload();
  await expect(page.getByText('Retention has a question.')).toBeVisible();
  expect(await numbers(page)).toEqual([1, 2]);
});

test('when everything has gone, the chain goes on from where it was', async ({ page }) => {
  await restoreJournal(page, (await datedJournal([daysAgo(20)])).files);
  await keep(page, 7);
  await button(page, 'Remove them anyway').click();
  await expect(status(page, 'Retention result')).toContainText('(#1 to #2)');
  await call(page, 'get_order', ORDER);
  expect(await numbers(page)).toEqual([3]);
  expect(await checkChain(page)).toMatch(/^The journal is whole/);
});

test('Storage counts the records that exist only in this browser', async ({ page }) => {
  const storage = page.getByRole('region', { name: 'Storage' });
  await call(page, 'get_order', ORDER);
  await openTab(page, 'Settings');
  await expect(storage).toContainText('1 of 1 record');
  await expect(storage).toContainText(/Space used[\d.]+ .?B of/);
  await expect(storage).toContainText(
    (await page.evaluate(() => navigator.storage.persisted())) ? 'Granted' : 'Not granted',
  );
  await openTab(page, 'Log');
  await download(page, 'Download (folder as zip)');
  await call(page, 'get_order', ORDER);
  await openTab(page, 'Log');
  await download(page, 'Download (CSV)');
  await openTab(page, 'Settings');
  await expect(storage).toContainText('1 of 2 records');
});
