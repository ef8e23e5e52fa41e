import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { datedJournal, daysAgo } from '../dated-journal';
import { hasShared, shared } from '../shared-files';
import { chosen, openJournal, restoreJournal, stored, writeFolder } from './support/journal-files';
import { button, call, checkChain, download, downloadRecords, openTab, status } from './support/studio';

const DAYS = [3, 2, 1].map(daysAgo);
const ORDER = { order_id: 'o-1' };
const WHOLE = /^The journal is whole/;

const rowsOf = (csv) => Papa.parse(csv.toString(), { header: true, skipEmptyLines: true }).data;
const stages = (page) =>
  page.evaluate(async () => {
    const staging = await (await navigator.storage.getDirectory()).getDirectoryHandle('staging', { create: true });
    return (await Array.fromAsync(staging.keys())).length;
  });

test.beforeEach(({ page }) => page.goto('./'));

test('a journal goes out as a zip, and recording goes on from it in another browser', async ({ page, browser }) => {
  await call(page, 'get_order', ORDER);
  await call(page, 'get_order', '=1+1');
  await openTab(page, 'Log');
  const lines = await download(page, 'Download (JSON lines)');
  const csv = await download(page, 'Download (CSV)');
  expect([...csv.subarray(0, 6)]).toEqual([0xef, 0xbb, 0xbf, ...Buffer.from('seq')]);
  expect(rowsOf(csv).map((row) => row.arguments)).toEqual([JSON.stringify(ORDER), "'=1+1"]);
  const zip = await download(page, 'Download (folder as zip)');

  const other = await (await browser.newContext()).newPage();
  await other.goto(page.url());
  expect(await openJournal(other, { 'journal.zip': zip })).toMatch(WHOLE);
  await button(other, 'Restore into this studio').click();
  await expect(status(other, 'Restore result')).toHaveText('Restored 2 calls. Recording goes on from #3.');
  await other.reload();
  expect(await download(other, 'Download (JSON lines)')).toEqual(lines);
  await call(other, 'get_order', ORDER);
  expect(await checkChain(other)).toMatch(WHOLE);
  expect((await downloadRecords(other))[2]).toMatchObject({ seq: 3, decision: { seen: 1 }, outcome: { ticket: 2 } });
  await other.context().close();
});

test('the zip holds the folder byte for byte, as unzip reads it', async ({ page }, info) => {
  test.skip(spawnSync('unzip', ['-v']).status !== 0, 'unzip is not installed');
  const { files } = await datedJournal(DAYS, { policy: '\uFEFFallow *\r\n' });
  await restoreJournal(page, files);
  await writeFile(info.outputPath('j.zip'), await download(page, 'Download (folder as zip)'));
  execFileSync('unzip', ['-q', 'j.zip'], { cwd: info.outputDir });
  for (const [path, text] of Object.entries(files)) {
    expect(await readFile(info.outputPath('journal', path), 'utf8')).toBe(text);
  }
});

test('an opened journal is shown and downloaded in place of the user’s own, which it never touches', async ({
  page,
}, info) => {
  const { files, lines } = await datedJournal(DAYS);
  await call(page, 'get_order', ORDER);
  const own = await downloadRecords(page);
  const policies = await stored(page, 'policies');

  await writeFolder(info.outputPath('home/journal'), files);
  expect(await openJournal(page, info.outputPath('home'))).toMatch(WHOLE);
  expect(await openJournal(page, { [`${DAYS[1]}.jsonl`]: files[`${DAYS[1]}.jsonl`] })).toMatch(/^An extract/);
  expect(await openJournal(page, Object.fromEntries(Object.entries(files).reverse()))).toMatch(WHOLE);
  await expect(status(page, 'Journal count')).toHaveText('6 calls');
  expect((await download(page, 'Download (JSON lines)')).toString()).toBe(lines.join(''));

  await page.getByLabel('Open a journal').setInputFiles(chosen({ 'chat.jsonl': '{"messages":[]}' }));
  await expect(status(page, 'Open result')).toHaveText(/^Nothing opened: There is no journal record in chat\.jsonl/);
  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Nothing restored: This studio already has calls/);
  await button(page, 'Close').click();
  expect(await downloadRecords(page)).toEqual(own);
  expect(await stored(page, 'policies')).toEqual(policies);
});

test('a journal by another writer is whole, and is restored', async ({ page }) => {
  test.skip(!hasShared, 'the shared files are absent');
  expect(await openJournal(page, shared('examples/journal'))).toMatch(WHOLE);
  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Restored 7 calls/);
  expect(await checkChain(page)).toMatch(WHOLE);
});

test('a restored journal’s calls count in history, under its own policy if the user wants it', async ({ page }) => {
  const policy = 'block get_order when count(get_order in 7d) >= 7\nallow *\n';
  await restoreJournal(page, (await datedJournal(DAYS, { policy })).files);
  await button(page, 'Use its last policy').click();
  await expect(button(page, 'Use its last policy')).toBeHidden();
  await call(page, 'get_order', ORDER);
  await call(page, 'get_order', ORDER);
  await expect.poll(async () => (await stored(page, 'tail')).length).toBe(2);
  expect((await downloadRecords(page)).slice(6)).toMatchObject([
    { decision: { effect: 'allow', seen: 6 }, outcome: { ticket: 7 } },
    { decision: { effect: 'block', seen: 7 } },
  ]);
});

const LAST = `${DAYS[2]}.jsonl`;

for (const [what, damage, findings] of [
  ['an edit and a cut end', ({ files, lines }) => ({ ...files, [LAST]: lines[4].replace('o-1', 'o-2') }), [/#5/, /#6/]],
  ['what an extract lacks', ({ files }) => ({ [LAST]: files[LAST] }), [/#1.*#4/]],
]) {
  test(`the check still finds ${what} after a restore and a new call`, async ({ page }) => {
    await restoreJournal(page, damage(await datedJournal(DAYS)));
    await call(page, 'get_order', ORDER);
    const result = await checkChain(page);
    for (const finding of [/^The journal is broken/, ...findings]) expect(result).toMatch(finding);
    expect((await downloadRecords(page)).at(-1).seq).toBe(7);
  });
}

test('an interrupted restore leaves an empty studio', async ({ page }) => {
  const { files } = await datedJournal(DAYS);
  await openJournal(page, files);
  // The page goes away when two of three days are in, while the transaction is kept from ending.
  await page.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    let added = 0;
    IDBObjectStore.prototype.add = function (...args) {
      if (++added < 3) return add.apply(this, args);
      const stall = () => (this.count().onsuccess = stall);
      stall();
      window.stalled = true;
      return new Promise(() => undefined);
    };
  });
  await button(page, 'Restore into this studio').click();
  await page.waitForFunction(() => window.stalled);
  await page.reload();
  for (const store of ['segments', 'catalog', 'summaries', 'state']) expect(await stored(page, store)).toEqual([]);
  await restoreJournal(page, files);
  expect(await checkChain(page)).toMatch(WHOLE);
});

test('a journal too large for memory is staged on disk, and the stages are cleared away', async ({ page }, info) => {
  const { files } = await datedJournal(DAYS, {
    perDay: 60,
    padding: randomBytes(1500).toString('hex').padEnd(200_000),
  });
  await writeFolder(info.outputPath('journal'), files);
  await openJournal(page, info.outputPath('journal'));
  const rows = rowsOf(await download(page, 'Download (CSV)'));
  expect(rows.map(({ seq }) => Number(seq))).toEqual(Array.from({ length: 180 }, (_, index) => index + 1));
  expect(await openJournal(page, { 'j.zip': await download(page, 'Download (folder as zip)') })).toMatch(WHOLE);
  expect(await stages(page)).toBe(3);
  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Restored 180 calls/);
  await page.reload();
  await expect.poll(() => stages(page)).toBe(0);
  expect(await checkChain(page)).toMatch(WHOLE);
});

test('a restored journal does not depend on the files that it came from', async ({ page }, info) => {
  await writeFolder(info.outputPath('journal'), (await datedJournal(DAYS)).files);
  await restoreJournal(page, info.outputPath('journal'));
  await rm(info.outputPath('journal'), { recursive: true });
  expect(await checkChain(page)).toMatch(WHOLE);
});

test('an opened journal whose file has changed since is not checked, and the message says what to do', async ({
  page,
}, info) => {
  const { files } = await datedJournal(DAYS);
  await writeFolder(info.outputPath('journal'), files);
  expect(await openJournal(page, info.outputPath('journal'))).toMatch(WHOLE);
  await writeFile(info.outputPath('journal', `${DAYS[1]}.jsonl`), '');
  await button(page, 'Check the chain').click();
  await expect(status(page, 'Chain check')).toHaveText(/^Not checked\..*a file that changed, open it again/);
});
