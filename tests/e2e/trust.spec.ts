import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { run } from '../command';
import { datedJournal, daysAgo } from '../dated-journal';
import { storedRecords } from './support/database';
import { openJournal, restoreJournal } from './support/journal-files';
import { connected, pair, startRelay } from './support/relay';
import { button, call, checkChain, download, openTab, savePolicy, showMore, status, textbox } from './support/studio';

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

test('a summary that has lost its runs loses no call of a run’s budget', async ({ page }, info) => {
  const relay = await startRelay(info.outputPath('home'));
  try {
    await pair(page, relay);
    await restoreJournal(page, (await datedJournal(DAYS, { run: 'r' })).files);
    await savePolicy(page, 'block * when count(* in this run) >= 5\nallow *');
    await page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const tx = (await done(indexedDB.open('okay-guard'))).transaction('summaries', 'readwrite');
      const summaries = tx.objectStore('summaries');
      for (const key of await done(summaries.getAllKeys()))
        await done(summaries.put({ ...(await done(summaries.get(key))), runs: ['another'] }, key));
    });
    await page.reload();
    await openTab(page, 'Agent');
    await connected(page);
    const ask = (id) => relay.post('/v1/calls', { id, service: 'shop', agent: 'shop', run: 'r', operation: 'pay' });
    expect([await ask('a'), await ask('b')]).toMatchObject([{ effect: 'allow' }, { effect: 'block' }]);
  } finally {
    await relay.kill();
  }
});

test('the Log shows a segment that the catalog has lost', async ({ page }) => {
  await restoreJournal(page, (await datedJournal(DAYS)).files);
  await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    await done(
      (await done(indexedDB.open('okay-guard'))).transaction('catalog', 'readwrite').objectStore('catalog').clear(),
    );
  });
  await page.reload();
  await expect(status(page, 'Journal count')).toHaveText('4 calls');
});

test('after a leap is put right, a person sets the time back and the same journal goes on', async ({ page }, info) => {
  const policy = 'block * when count(* in 1d) >= 1\nallow *';
  await savePolicy(page, policy);
  await page.clock.setFixedTime(Date.now() + 30 * 86_400_000);
  await call(page, 'get_order', ORDER);
  await page.clock.setFixedTime(Date.now());
  await page.reload();
  await call(page, 'get_order', ORDER);
  const notice = page.getByRole('alert').filter({ hasText: 'ahead of this computer’s clock' });
  await button(notice, 'Set the journal’s time back').click();
  await button(page, 'The clock is right now').click();
  await expect(notice).toHaveCount(0);
  for (const days of [0, 0, 2]) {
    await page.clock.setFixedTime(Date.now() + days * 86_400_000);
    await call(page, 'get_order', ORDER);
  }
  expect((await storedRecords(page)).map(({ time, decision }) => [time.slice(0, 10), decision.effect])).toEqual([
    [daysAgo(-30), 'allow'],
    [daysAgo(-30), 'block'],
    [daysAgo(0), 'block'],
    [daysAgo(0), 'allow'],
    [daysAgo(0), 'block'],
    [daysAgo(-2), 'allow'],
  ]);
  expect(await checkChain(page)).toMatch(/^The journal is whole: 6 records/);

  const row = page.getByRole('row', { name: /wrong_clock/ });
  await expect(row).toContainText('The journal’s time was set back');
  await expect(row).not.toContainText(/block|not sent/);
  await expect(page.getByRole('region', { name: 'Messages' })).toContainText(
    /#2end.*#3clock.*A person confirmed.*#4request/,
  );
  await row.click();
  const pane = page.getByRole('region', { name: 'Record #3' });
  await expect(pane).toContainText('A person confirmed that the clock had been ahead');
  await expect(pane).not.toContainText(/Blocked|not sent|Keep as a test/);

  const [zip, file] = [info.outputPath('j.zip'), info.outputPath('p.policy')];
  writeFileSync(zip, await download(page, 'Download (folder as zip)'));
  writeFileSync(file, policy);
  const journal = (...flags) => run(['journal', ...flags, '--home', zip]);
  expect(journal('--verify')).toMatchObject({ code: 0, out: expect.stringMatching(/^The journal is whole: 6/) });
  expect(journal('replay', '--policy', file).code).toBe(0);
  expect(journal('report').out).toContain('at #3 a person set the journal’s time back');
});
