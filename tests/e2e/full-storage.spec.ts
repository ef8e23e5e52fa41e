import { randomBytes } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { datedJournal, daysAgo } from '../dated-journal';
import { openJournal, restoreJournal } from './support/journal-files';
import { storedRecords } from './support/database';
import { pair, startRelay } from './support/relay';
import { button, call, checkChain, download, openTab, savePolicy, startCall, status, textbox } from './support/studio';

async function fillStorage(page, largest = 2 ** 18, smallest = 1) {
  await page.evaluate(
    async ([largest, smallest]) => {
      const db = await new Promise(
        (resolve) => (indexedDB.open('okay-guard').onsuccess = (e) => resolve(e.target.result)),
      );
      const fits = (bytes) =>
        new Promise((resolve) => {
          const tx = db.transaction('shop', 'readwrite');
          tx.objectStore('shop').put(new Blob([new Uint8Array(bytes)]), crypto.randomUUID());
          [tx.oncomplete, tx.onabort] = [() => resolve(true), () => resolve(false)];
        });
      for (let bytes = largest; bytes >= smallest; bytes /= 2) while (await fits(bytes));
    },
    [largest, smallest],
  );
}

test('40 outcomes are kept beside one whose answer does not fit, and so is that one', async ({ page }, info) => {
  const relay = await startRelay(info.outputPath('home'));
  try {
    // Chromium remembers the room that it last saw, so the quota is set before the studio's first write.
    const session = await page.context().newCDPSession(page);
    await session.send('Storage.overrideQuotaForOrigin', { origin: relay.url, quotaSize: 330_000 });
    await pair(page, relay);
    await savePolicy(page, 'allow *');
    const ids = Array.from({ length: 41 }, (_, index) => `c-${index}`);
    await Promise.all(ids.map((id) => relay.post('/v1/calls', { id, service: 's', agent: 'a', operation: 'refund' })));
    // Random, so that it does not compress, and with one wide character, so that each is stored as two bytes.
    const large = `注${[...randomBytes(250_000)].map((byte) => 'abcdefghijklmnopqrstuvw '[byte % 24]).join('')}`;
    const report = (id) =>
      relay.post(`/v1/calls/${id}/outcome`, { status: 'ok', answer: id === 'c-20' ? large : 'done' });
    for (const answer of await Promise.all(ids.map(report))) expect(answer).toHaveProperty('seq');
    const outcomes = (await storedRecords(page)).map(({ outcome }) => outcome);
    expect(outcomes.map(({ status }) => status)).toEqual(Array(41).fill('ok'));
    expect(outcomes.filter(({ answer }) => answer !== 'done')).toMatchObject([
      { note: expect.stringContaining('not kept') },
    ]);
  } finally {
    await relay.kill();
  }
});

test('a full storage still gives a signed zip, and retention turns on and makes room', async ({ page, baseURL }) => {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 900_000 });
  await page.goto('./');
  await restoreJournal(page, (await datedJournal([20, 1].map(daysAgo), { perDay: 100 })).files);
  await fillStorage(page);
  await startCall(page, 'get_order', { order_id: 'o-1' });
  await expect(status(page, 'Call result')).toContainText('storage is full');

  await openTab(page, 'Log');
  const zip = await download(page, 'Download (folder as zip)');
  await openTab(page, 'Settings');
  await textbox(page, 'Days to keep').fill('7');
  await button(page, 'Turn on retention').click();
  await expect(status(page, 'Retention result')).toContainText('(#1 to #100)', { timeout: 20_000 });
  await call(page, 'get_order', { order_id: 'o-1' });
  expect(await openJournal(page, { 'j.zip': zip })).toMatch(/^The journal is whole: 200 records.*signed through #200/);
});

test('far over its quota, it still gives a zip, and retention removes days and leaves the journal whole', async ({
  page,
  baseURL,
}) => {
  test.slow();
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize });
  await setQuota(900_000);
  await page.goto('./');
  await restoreJournal(page, (await datedJournal([20, 1].map(daysAgo), { perDay: 100 })).files);
  await setQuota(1000);
  await fillStorage(page);
  await page.reload();

  await openTab(page, 'Log');
  const before = await download(page, 'Download (folder as zip)');
  await openTab(page, 'Settings');
  await textbox(page, 'Days to keep').fill('7');
  await button(page, 'Turn on retention').click();
  await expect(status(page, 'Retention result')).toContainText('(#1 to #100)', { timeout: 20_000 });
  await page.reload();
  await expect(button(page, 'Turn off retention')).toBeVisible();
  const unsaved = () => page.evaluate(() => localStorage.getItem('okay-guard:unsaved-removal'));
  expect(await unsaved()).not.toBeNull();
  expect(await checkChain(page)).toMatch(/^The journal is whole: 100 records/);
  const after = await download(page, 'Download (folder as zip)');

  await setQuota(9_000_000);
  await call(page, 'get_order', { order_id: 'o-1' });
  await openTab(page, 'Log');
  await download(page, 'Download (folder as zip)');
  expect(await unsaved()).toBeNull();
  expect(await checkChain(page)).toMatch(/^The journal is whole: 101 records/);
  expect(await openJournal(page, { 'a.zip': before })).toMatch(
    /^The journal is whole: 200 records.*signed through #200/,
  );
  await page.reload();
  expect(await openJournal(page, { 'b.zip': after })).toMatch(
    /^The journal is whole: 100 records.*signed through #200/,
  );
});

test('far over its quota, a new journal can be started', async ({ page, baseURL }) => {
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize });
  await setQuota(9_000_000);
  await page.goto('./');
  await restoreJournal(page, (await datedJournal([20, 1].map(daysAgo), { perDay: 2000 })).files);
  await setQuota(900_000);
  // Chromium sees the new quota at the first write that passes the old one, so the journal alone is too large.
  await fillStorage(page, 2 ** 24, 2 ** 24);
  await page.reload();
  await startCall(page, 'get_order', { order_id: 'o-1' });
  await expect(status(page, 'Call result')).toContainText('storage is full');

  await openTab(page, 'Settings');
  await button(page, 'Start a new journal').click();
  await Promise.all([page.waitForEvent('load', { timeout: 30_000 }), button(page, 'Start without a download').click()]);
  await call(page, 'get_order', { order_id: 'o-1' });
  expect(await checkChain(page)).toMatch(/^The journal is whole: 1 record.*ended at #4000/);
});
