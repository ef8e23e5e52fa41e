import { expect, test } from '@playwright/test';
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { datedJournal, daysAgo } from '../dated-journal';
import { chosen, openJournal, restoreJournal, stored } from './support/journal-files';
import {
  button,
  call,
  checkChain,
  download,
  downloadRecords,
  openTab,
  savePolicy,
  showMore,
  status,
  textbox,
} from './support/studio';

const DAYS = [30, 20, 1].map(daysAgo);
const ORDER = { order_id: 'o-1' };

test.beforeEach(({ page }) => page.goto('./'));

async function keyOf(page) {
  await showMore(page);
  await button(page, 'Copy my key').click();
  return status(page, 'Copy result').locator('code').textContent();
}

async function receiptFor(page, seq) {
  await openTab(page, 'Log');
  await page
    .getByRole('row')
    .filter({ has: page.getByText(new RegExp(`^#?${seq}$`)) })
    .first()
    .click();
  return download(page, 'Download a receipt');
}

async function checkReceipt(page, receipt, key) {
  await showMore(page);
  await textbox(page, 'Verifier key').fill(key);
  await page.getByLabel('Check a receipt').setInputFiles(chosen({ 'r.tlog-proof': receipt }));
  return status(page, 'Receipt check');
}

test('receipts, the tree and the policy in force outlast retention and a move', async ({ page, browser }) => {
  test.slow();
  await restoreJournal(page, (await datedJournal(DAYS)).files);
  await openTab(page, 'Settings');
  await textbox(page, 'Days to keep').fill('7');
  await button(page, 'Turn on retention').click();
  await expect(status(page, 'Retention result')).toContainText('#1 to #4');
  await savePolicy(page, 'policy strict\nblock *\n');
  const key = await keyOf(page);
  const receipt = await receiptFor(page, 5);
  expect(receipt.toString()).toMatch(/^index 4$.*^first 1$/ms);
  const zip = await download(page, 'Download (folder as zip)');

  const other = await (await browser.newContext()).newPage();
  await other.goto(page.url().replace(/[#?].*/, ''));
  await openTab(other, 'Log');
  await expect(await checkReceipt(other, receipt, '')).toHaveText(/^The receipt is signed by an unconfirmed key/);
  await expect(await checkReceipt(other, receipt, key)).toHaveText(/^The receipt is genuine.*get_order.*o-1/);
  const moved = receipt.toString().replace('index 4', 'index 5');
  await expect(await checkReceipt(other, moved, key)).toHaveText(/^The receipt is not genuine/);

  expect(await openJournal(other, { 'j.zip': zip })).toMatch(/whole.*signed through #6 by the key that you gave/);
  expect(await receiptFor(other, 5)).toEqual(receipt);
  await button(other, 'Restore into this studio').click();
  await expect(status(other, 'Left behind')).toContainText('stayed behind');
  await other.reload();
  await expect(status(other, 'Restored policy')).toHaveText(/strict.*is now in force/);
  await call(other, 'get_order', ORDER);
  expect((await downloadRecords(other)).at(-1)).toMatchObject({ seq: 7, policy: { name: 'strict' } });

  const newKey = await keyOf(other);
  const later = await receiptFor(other, 7);
  const origin = (text) => /^okay-guard\/\w+$/m.exec(text.toString())[0];
  expect(origin(later)).toBe(origin(receipt));
  await expect(await checkReceipt(other, later, key)).toContainText('not the key that you gave');
  await expect(await checkReceipt(other, later, newKey)).toHaveText(/^The receipt is genuine/);
  expect(await checkChain(other)).toContain('took the journal over at #7');
  await other.context().close();
});

test('after a restore that does not show its policy, no call is sent until one is chosen', async ({ page }) => {
  const strict = await datedJournal(DAYS, { policy: 'policy strict\nblock *\n' });
  const name = `policies/${strict.policyHash}.policy`;
  await openJournal(page, { ...(await datedJournal(DAYS)).files, [name]: strict.files[name] });
  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Restored/);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('No call can be made');
  await expect(button(page, 'Use its last policy')).toBeVisible();
  await page.getByRole('button', { name: /^Use strict/ }).click();
  await expect(status(page, 'Restored policy')).toBeEmpty();
  await call(page, 'get_order', ORDER);
  expect((await downloadRecords(page)).slice(6)).toMatchObject([{ decision: { effect: 'block' } }]);
});

test('a checkpoint for an opened journal says nothing of the user’s own', async ({ page }) => {
  const { files, chain } = await datedJournal(DAYS);
  await openJournal(page, files);
  await showMore(page);
  await textbox(page, 'Checkpoint').fill(`okay-guard:6:${chain.head.hash}`);
  expect(await checkChain(page)).toContain('The checkpoint confirms #6');
  await button(page, 'Close').click();
  expect(await checkChain(page)).toMatch(/^The journal is whole: it has no records/);
});

/** The files of a zip, by path inside `journal/`. */
async function unzipped(zip) {
  const files = {};
  for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(zip))).getEntries())
    if (!entry.directory) files[entry.filename.replace('journal/', '')] = await entry.getData(new TextWriter());
  return files;
}

async function anotherStudio(browser, page, prepare?) {
  const context = await browser.newContext();
  if (prepare) await context.addInitScript(prepare);
  const other = await context.newPage();
  await other.goto(page.url().replace(/[#?].*/, ''));
  return other;
}

test('restoring a rewritten journal does not sign it anew', async ({ page, browser }) => {
  await restoreJournal(page, (await datedJournal(DAYS)).files);
  const files = await unzipped(await download(page, 'Download (folder as zip)'));
  const other = await anotherStudio(browser, page);
  await restoreJournal(other, { ...files, ...(await datedJournal(DAYS, { padding: 'forged' })).files });
  await expect(status(other, 'Chain check')).toHaveText(/^The journal is broken/);
  // As if the tab had been closed before that check ended.
  await other.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open('okay-guard'));
    await done(db.transaction('settings', 'readwrite').objectStore('settings').delete('journal:damage'));
  });
  await other.reload();
  const signedNow = async () => (await unzipped(await download(other, 'Download (folder as zip)'))).checkpoint;
  expect(await signedNow()).toBe(files.checkpoint);
  await checkChain(other);
  await button(other, 'Forget it').click();
  await expect(status(other, 'Chain check')).toHaveText(/^The journal is whole/);
  expect(await signedNow()).not.toBe(files.checkpoint);
  await other.context().close();
});

test('a browser without Ed25519 checks and restores a signed journal, and confirms nothing', async ({
  page,
  browser,
}) => {
  await call(page, 'get_order', ORDER);
  const [key, receipt] = [await keyOf(page), await receiptFor(page, 1)];
  const zip = await download(page, 'Download (folder as zip)');
  const old = await anotherStudio(browser, page, () => {
    const refuse = () => Promise.reject(new DOMException('Algorithm: Unrecognized name', 'NotSupportedError'));
    Object.assign(SubtleCrypto.prototype, { generateKey: refuse, importKey: refuse });
  });
  expect(await openJournal(old, { 'j.zip': zip })).toMatch(/^The journal is whole.*signature was not checked/);
  await expect(await checkReceipt(old, receipt, key)).toHaveText(/^The receipt was not checked.*no Ed25519/);
  expect(await checkChain(old)).toMatch(/^The journal is not confirmed/);
  await button(old, 'Restore into this studio').click();
  await expect(status(old, 'Restore result')).toHaveText(/^Restored/);
  await call(old, 'get_order', ORDER);
  await openTab(old, 'Log');
  const again = await download(old, 'Download (folder as zip)');
  expect(await openJournal(page, { 'j.zip': again })).toMatch(/whole: 2 records.*signed through #1 /);
  await old.context().close();
});

test('the tree of a long journal is grown in the background, and its root outlasts retention', async ({ page }) => {
  test.slow();
  await page.clock.install();
  await page.reload();
  await restoreJournal(page, (await datedJournal(DAYS, { perDay: 700 })).files);
  const leaves = async () => (await stored(page, 'settings')).find((each) => each?.tree)?.tree.frontier.size;
  await expect.poll(() => page.clock.fastForward(21_000).then(leaves)).toBe(2100);
  const before = await receiptFor(page, 2100);

  await openTab(page, 'Settings');
  await textbox(page, 'Days to keep').fill('7');
  await button(page, 'Turn on retention').click();
  await expect(status(page, 'Retention result')).toContainText('#1 to #1400');
  expect(await receiptFor(page, 2100)).toEqual(before);
  await showMore(page);
  await textbox(page, 'Verifier key').fill(await keyOf(page));
  expect(await checkChain(page)).toMatch(/^The journal is whole.*signed through #2100 by the key(?!.*signed root)/);
});
