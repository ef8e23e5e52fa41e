import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { datedJournal, daysAgo } from '../dated-journal';
import { storedRecords } from './support/database';
import { openJournal, restoreJournal } from './support/journal-files';
import { button, call, checkChain, openTab, savePolicy, showMore, startCall, status, textbox } from './support/studio';

const DAYS = [3, 1].map(daysAgo);
const ORDER = { order_id: 'o-1' };

test.beforeEach(({ page }) => page.goto('./'));

test('a verdict goes when something else is typed, and a checkpoint follows its journal through a restore', async ({
  page,
}) => {
  const { chain } = await datedJournal(DAYS);
  expect(await openJournal(page, (await datedJournal(DAYS, { padding: 'forged' })).files)).toMatch(
    /^The journal is whole/,
  );
  await showMore(page);
  await textbox(page, 'Verifier key').fill('k');
  await expect(status(page, 'Chain check')).toBeEmpty();
  await textbox(page, 'Verifier key').fill('');
  await checkChain(page);
  await textbox(page, 'Checkpoint').fill(`okay-guard:4:${chain.head.hash}`);
  await expect(status(page, 'Chain check')).toBeEmpty();
  expect(await checkChain(page)).toMatch(/^The journal is broken/);

  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Restored/);
  await expect(status(page, 'Chain check')).toHaveText(/^The journal is broken/);
  await page.reload();
  expect(await checkChain(page)).toMatch(/^The journal is broken.*a checkpoint that you gave before/);
});

test('a receipt and a refused restore each point the way', async ({ page }) => {
  const { files } = await datedJournal(DAYS);
  await call(page, 'get_order', ORDER);
  await openTab(page, 'Log');
  const receipt = join(import.meta.dirname, '../fixtures/release-0.2/record-5.tlog-proof');
  await page.getByLabel('Open a journal').setInputFiles(receipt);
  await expect(status(page, 'Open result')).toContainText('Give it to Check a receipt');
  await openJournal(page, files);
  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Nothing restored.*Start a new journal/);
});

test('wrong days in the catalog lose no record and no spent budget', async ({ page }) => {
  await restoreJournal(page, (await datedJournal([2, 1].map(daysAgo))).files);
  await savePolicy(page, 'block * when count(* in 5d) >= 4\nallow *');
  await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const catalog = (await done(indexedDB.open('okay-guard')))
      .transaction('catalog', 'readwrite')
      .objectStore('catalog');
    for (const entry of await done(catalog.getAll())) await done(catalog.put({ ...entry, day: '2020-01-01' }));
  });
  await page.reload();
  await openTab(page, 'Settings');
  await textbox(page, 'Days to keep').fill('7');
  await expect(status(page, 'Retention preview')).toContainText('remove nothing now');
  await button(page, 'Turn on retention').click();
  await call(page, 'get_order', ORDER);
  expect((await storedRecords(page)).map(({ decision }) => decision.effect)).toEqual([
    ...Array(4).fill('allow'),
    'block',
  ]);
});

test('after a leap is put right, the studio says that time stands still and offers the way back', async ({ page }) => {
  await page.clock.setFixedTime(Date.now() + 30 * 86_400_000);
  await call(page, 'get_order', ORDER);
  await page.clock.setFixedTime(Date.now());
  await page.reload();
  const notice = page.getByRole('alert').filter({ hasText: 'ahead of this computer’s clock' });
  await button(notice, 'Start a new journal').click();
  await Promise.all([page.waitForEvent('load'), button(page, 'Start without a download').click()]);
  await startCall(page, 'get_order', ORDER);
  await expect.poll(async () => (await storedRecords(page)).map(({ time }) => time.slice(0, 10))).toEqual([daysAgo(0)]);
  await expect(notice).toHaveCount(0);
});
