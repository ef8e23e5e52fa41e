import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from '@playwright/test';
import { hasShared, shared } from '../shared-files';
import { chat, lines, SHARED_COUNTS } from '../transcripts';
import { readDatabase } from './support/database';
import { openJournal } from './support/journal-files';
import { holdLock, waitingForLocks } from './support/locks';
import {
  button,
  checkChain,
  download,
  downloadRecords,
  importCalls,
  openTab,
  savePolicy,
  status,
} from './support/studio';

const file = (name, text) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
const manyRuns = (count) =>
  lines(...Array.from({ length: count }, (_, n) => chat(`Run ${n}`, ['look', { n }], ['pay', { n }])));
const countIs = (page, text) => expect(status(page, 'Journal count')).toHaveText(text);

test.beforeEach(({ page }) => page.goto('./'));

test('every public file gives its count, and the same calls with a byte-order mark, CRLF and blank lines', async ({
  page,
}) => {
  test.skip(!hasShared, 'The public data is absent.');
  for (const [path, count] of Object.entries(SHARED_COUNTS)) {
    const text = readFileSync(shared(`data/${path}`), 'utf8');
    const calls = `${count.toLocaleString('en-US')} call`;
    const first = await importCalls(page, shared(`data/${path}`));
    expect(first).toMatch(
      count ? new RegExp(`^Imported ${calls}`) : /^Nothing imported: .* no tool calls.* has no call/,
    );
    const again = await importCalls(
      page,
      file(`saved-${basename(path)}`, `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`),
    );
    expect(again).toContain(count ? `Nothing imported: the ${calls}` : 'no tool calls');
  }
  await page.reload();
  await countIs(page, '1,186 calls');
  expect(await checkChain(page)).toMatch(/^The journal is whole/);
  expect((await downloadRecords(page)).filter((record) => record.masked)).toEqual([]);
});

test('imported calls are masked and decided, with earlier imports as history, and ask and notify no one', async ({
  page,
}) => {
  await savePolicy(page, 'block pay when count(look in this run) = 0\nask pay notify ops\nallow *\nmask phone');
  const secret = ['open', 'sesame'].join('-');
  const look = ['look', { note: secret }, JSON.stringify({ password: secret, phone: '555' })];
  // Enough calls follow to move the first one into a segment.
  expect(await importCalls(page, file('first.jsonl', lines(chat('Hi', look)) + manyRuns(600)))).toContain(
    'observed, not enforced',
  );

  const grown = lines(chat('Hi', look, ['pay', {}]), chat('Other', ['pay', {}]));
  expect(await importCalls(page, file('renamed.jsonl', grown))).toMatch(/^Imported 2 calls .* 1 more was already/);

  const records = await downloadRecords(page);
  expect(JSON.stringify(records)).not.toContain(secret);
  expect(records[0].outcome.answer).toBe('{"password":"[masked]","phone":"[masked]"}');
  expect(records.slice(-2)).toMatchObject([
    {
      action: { agent: 'imported' },
      decision: { effect: 'ask', seen: 1201 },
      outcome: { status: 'ok', ticket: 1202 },
      webhooks: [],
    },
    { decision: { effect: 'block' }, imported: { format: 'openai-chat', file: 'renamed.jsonl' } },
  ]);
  await expect(button(page, 'Approve')).toHaveCount(0);
});

test('a file that is no transcript changes nothing, and a bad line costs only itself', async ({ page }) => {
  expect(await importCalls(page, file('orders.csv', 'id,total\n1,2'))).toMatch(
    /^Nothing imported: orders.csv is not JSON/,
  );
  await countIs(page, '0 calls');
  const result = await importCalls(page, [
    file('<b>.jsonl', `${manyRuns(1)}{oops\n${manyRuns(1)}`),
    file('empty.json', ''),
  ]);
  expect(result).toMatch(/^Imported 4 calls.*<b>.jsonl, line 2: .*empty.json is empty/);
});

test('two tabs that import one file at once add each call once', async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto('./');
  await Promise.all([page, other].map((tab) => importCalls(tab, file('runs.jsonl', manyRuns(2000)))));
  const records = await downloadRecords(page);
  expect(records.map(({ outcome }) => outcome.ticket)).toEqual(Array.from({ length: 4000 }, (_, index) => index + 1));
  expect(new Set(records.map(({ id }) => id)).size).toBe(4000);
});

test('an import that meets a restore adds none of the restored calls again', async ({ page, browser }) => {
  const runs = file('runs.jsonl', manyRuns(2));
  await importCalls(page, runs);
  const journal = { 'journal.zip': await download(page, 'Download (folder as zip)') };
  const context = await browser.newContext();
  const [restoring, importing] = [await context.newPage(), await context.newPage()];
  for (const tab of [restoring, importing]) await tab.goto('./').then(() => openTab(tab, 'Log'));
  await openJournal(restoring, journal);

  // Both find the studio empty, and the restore is the first to write.
  const release = await holdLock(restoring, 'journal');
  await button(restoring, 'Restore into this studio').click();
  await expect.poll(() => waitingForLocks(restoring)).toEqual(['journal']);
  const imported = importCalls(importing, runs);
  await expect.poll(() => waitingForLocks(restoring)).toHaveLength(2);
  await release();
  await expect(status(restoring, 'Restore result')).toContainText('Restored 4 calls');
  expect(await imported).toMatch(/^Nothing imported: the 4 calls .* are already/);
  expect(await downloadRecords(importing)).toHaveLength(4);
  await context.close();
});

test('a large import behind a long tail goes straight into segments', async ({ page }) => {
  await importCalls(page, file('few.jsonl', manyRuns(300)));
  await importCalls(page, file('many.jsonl', manyRuns(1000).replaceAll('Run ', 'Later run ')));
  const { segments, tail } = await readDatabase(page);
  expect(segments.map(({ blob }) => blob.trimEnd().split('\n').length).reduce((a, b) => a + b)).toBe(2600);
  expect(tail).toEqual([]);
  expect(await checkChain(page)).toMatch(/^The journal is whole: 2,600 records/);
});

test('a cancelled import says what it added, and importing again adds the rest', async ({ page }) => {
  await openTab(page, 'Log');
  await page.evaluate(
    () =>
      new Promise((held) =>
        navigator.locks.request(
          'okay-guard:journal',
          () => new Promise((release) => held(void (window.release = release))),
        ),
      ),
  );
  await page.getByLabel('Import calls', { exact: true }).setInputFiles(file('runs.jsonl', manyRuns(1500)));
  await expect
    .poll(() => page.evaluate(async () => (await navigator.locks.query()).pending.map(({ name }) => name)))
    .toContain('okay-guard:journal');
  await status(page, 'Import result').getByRole('button', { name: 'Cancel' }).click();
  await page.evaluate(() => window.release());
  await expect(status(page, 'Import result')).toHaveText(/^Imported 1,000 calls before the import was cancelled/);
  expect(await importCalls(page, file('runs.jsonl', manyRuns(1500)))).toMatch(/^Imported 2,000 calls/);
});

test('a reload during an import is said, until the file is imported again', async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto('./');
  await openTab(page, 'Log');
  const release = await holdLock(other, 'journal');
  await page.getByLabel('Import calls', { exact: true }).setInputFiles(file('runs.jsonl', manyRuns(2)));
  await expect.poll(() => waitingForLocks(other)).toContain('journal');
  await page.reload();
  await release();
  await expect(status(page, 'Import result')).toHaveText(/^The import of runs.jsonl was interrupted/);
  expect(await importCalls(page, file('runs.jsonl', manyRuns(2)))).toMatch(/^Imported 4 calls/);
  await page.reload();
  await countIs(page, '4 calls');
  expect(JSON.stringify((await readDatabase(page)).settings)).not.toContain('runs.jsonl');
});

test('what was masked is known after a reload, by digests that are in no download', async ({ page }) => {
  const charge = (card) => file('run.json', JSON.stringify(chat('Charge', ['charge', { card }])));
  const calls = [
    ['read', {}, 'PASSWORD=Plum7tree'],
    ['run', { command: './login Plum7tree' }],
  ];
  const session = (length) => file('s.json', JSON.stringify(chat('Hi', ...calls.slice(0, length))));
  await importCalls(page, [charge('4242424242424242'), session(1)]);
  await page.reload();
  const later = [charge('5555555555554444'), charge('4242424242424242'), session(2)];
  expect(await importCalls(page, later)).toMatch(/^Imported 2 calls .* 2 more were already(?!.*likeness)/);
  expect((await downloadRecords(page)).at(-1).action.arguments).toEqual({ command: './login [masked]' });
  const { digests, secrets, ...rest } = await readDatabase(page);
  expect([digests.length, secrets.length, /Plum7|4242424/.test(JSON.stringify(rest))]).toEqual([2, 1, false]);
});

test('a large import is masked on a second thread, also around a call that is nested too deeply', async ({ page }) => {
  const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
  const long = Array.from({ length: 2500 }, (_, n) => ['read', { n }, `${'text '.repeat(400)} Plum7tree`]);
  const text = lines({
    run: 'r',
    messages: chat('Hi', ['env', {}, 'PASSWORD=Plum7tree'], ...long, ['deep', {}, 'DEEP']),
  });
  expect(await importCalls(page, file('long.jsonl', text.replace('"DEEP"', deep)))).toMatch(/^Imported 2,502 calls/);
  expect(String(await download(page, 'Download (JSON lines)'))).not.toContain('Plum7tree');
});

test('a dropped folder is imported with its subfolders', async ({ page, context }, { outputDir }) => {
  mkdirSync(`${outputDir}/drop/inner`, { recursive: true });
  writeFileSync(`${outputDir}/drop/a.json`, JSON.stringify(chat('A', ['a', {}])));
  writeFileSync(`${outputDir}/drop/inner/b.jsonl`, manyRuns(1));
  writeFileSync(`${outputDir}/drop/notes.txt`, 'Not read');
  await openTab(page, 'Log');
  await countIs(page, '0 calls');
  const session = await context.newCDPSession(page);
  const data = { items: [], files: [`${outputDir}/drop`], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 500, data });
  await expect(status(page, 'Import result')).toHaveText(/^Imported 3 calls from 2 files/);
});
