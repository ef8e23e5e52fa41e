import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { hashOf, POLICY, rehash, smallLines, textOf } from '../small-journal';
import { openJournal, stored } from './support/journal-files';
import { button, call, checkChain, importCalls, openTab, showMore, status, textbox } from './support/studio';

const FIXTURE = resolve(import.meta.dirname, '../fixtures/format-1/journal');

/** 1,000 records in a segment and 10 in the tail. */
async function fill(page, count = 1010) {
  const messages = Array.from({ length: count }, (_, at) => ({
    role: 'assistant',
    tool_calls: [{ id: `c${at}`, type: 'function', function: { name: 'get_order', arguments: `{"n":"n${at + 1}n"}` } }],
  }));
  await page.goto('./');
  await importCalls(page, {
    name: 'a.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(messages)),
  });
  expect(await checkChain(page)).toContain(
    `The journal is whole: ${count.toLocaleString('en')} records, #1 to #${count}`,
  );
}

/** Runs `change` in the page with `get`, `put` and `remove` on the studio's database, as a person with DevTools could. */
function tamper(page, change) {
  return page.evaluate(`(async () => {
    const done = (request) => new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    const db = await done(indexedDB.open('okay-guard'));
    const store = (name) => db.transaction(name, 'readwrite').objectStore(name);
    await (${change})({
      get: (name, key) => done(store(name).get(key)),
      put: (name, value, key) => done(store(name).put(value, key)),
      remove: (name, key) => done(store(name).delete(key)),
    });
    db.close();
  })()`);
}

const findings = (page) => status(page, 'Chain check').getByRole('listitem');

async function open(page, name, text) {
  await page
    .getByLabel('Open a journal', { exact: true })
    .setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) });
}

test('edits and removals in a segment and in the tail are named, linked, and outlast a reload', async ({ page }) => {
  await fill(page);
  await tamper(page, async ({ get, put, remove }) => {
    const segment = await get('segments', 1);
    const lines = (await segment.blob.text()).replace('n17n', 'n71n').split('\n').toSpliced(499, 1);
    await put('segments', { ...segment, blob: new Blob([lines.join('\n')]) }, 1);
    const row = await get('tail', 1003);
    await put('tail', { ...row, line: row.line.replace('n1003n', 'edited') });
    await remove('tail', 1006);
    await remove('tail', 1010);
  });
  const expected = [/changed: #17 /, /missing: #500 /, /changed: #1003 /, /missing: #1006 /, /missing: #1010 .* end/];
  expect(await checkChain(page)).toMatch(/^The journal is broken: 5 findings/);
  await expect(findings(page)).toHaveText(expected);

  await page.reload();
  await expect(findings(page)).toHaveText(expected);
  await status(page, 'Chain check').getByRole('link', { name: '#1003' }).click();
  await expect(page).toHaveURL(/record=1003/);
  await expect(page.getByRole('region', { name: 'Record #1003' })).toContainText('#1003 does not match its hash');
  const marked = page.getByRole('row').filter({ has: page.getByRole('img', { name: /The check has a finding/ }) });
  await expect(marked).toHaveText([/^1003/]);

  await call(page, 'get_order', { order_id: 'o-1' });
  expect(await checkChain(page)).toMatch(/^The journal is broken: 5 findings in 1,008 records/);
  await expect(status(page, 'Chain check')).not.toContainText('Since this check');
  await call(page, 'get_order', { order_id: 'o-1' });
  await openTab(page, 'Log');
  await expect(status(page, 'Chain check')).toContainText('Since this check, 1 call was recorded');
});

test('an edited summary or catalog entry is rebuilt, and the verdict does not rest on it', async ({ page }) => {
  await fill(page);
  await expect(status(page, 'Chain check')).toContainText('summaries match');
  await tamper(page, async ({ get, put }) => {
    const summary = await get('summaries', 1);
    await put('summaries', { ...summary, entries: { ...summary.entries, operation: ['hidden'] } }, 1);
  });
  await page.reload();
  await page.getByRole('searchbox', { name: 'Filter', exact: true }).fill('operation:get_order');
  await expect(status(page, 'Journal count')).toHaveText('10 of 1,010 calls');
  expect(await checkChain(page)).toMatch(/^The journal is whole/);
  await expect(status(page, 'Chain check')).toContainText(/Rebuilt 1 summary or index .* of \d{4}-\d\d-\d\d\./);
  await expect(status(page, 'Journal count')).toHaveText('1,010 of 1,010 calls');

  await tamper(page, ({ remove }) => remove('catalog', 1));
  await checkChain(page);
  await expect(status(page, 'Chain check')).toContainText('Rebuilt 1 summary');
  await checkChain(page);
  await expect(status(page, 'Chain check')).toContainText('summaries match');

  // Another release's summary is never read, so it is replaced without alarm.
  await tamper(page, ({ put }) => put('summaries', { version: 0, rows: 'another shape' }, 1));
  await checkChain(page);
  await expect(status(page, 'Chain check')).toContainText('summaries match');
  await tamper(page, ({ put }) => put('summaries', { version: 0, rows: 'another shape' }, 1));
  await page.reload();
  await expect(status(page, 'Journal count')).toHaveText('1,010 of 1,010 calls');
  await expect.poll(() => stored(page, 'summaries')).toMatchObject([{ count: 1000 }]);
});

test('the verdict comes first, and says that the summaries are still to be compared', async ({ page }) => {
  await fill(page, 3010);
  const result = status(page, 'Chain check');
  await expect(result).toContainText('summaries match');
  await tamper(page, async ({ get, put }) => put('summaries', await get('summaries', 1), 3));
  await result.evaluate((element) => {
    window.shown = [];
    const observer = new MutationObserver(() => window.shown.push(element.textContent));
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });
  await checkChain(page);
  await expect(result).toHaveText(/^The journal is whole(?!.*still being held).*Rebuilt 1 summary/);
  const verdicts = (await page.evaluate(() => window.shown)).filter((text) => text.startsWith('The journal is'));
  expect(verdicts[0]).toMatch(/whole(?!.*summaries match).*still being held against the lines/);
});

test('a second check says what it relied on, and still finds an edit; a checkpoint makes it full', async ({ page }) => {
  await fill(page);
  const result = status(page, 'Chain check');
  await expect(result).not.toContainText('only compared');
  await page.reload();
  expect(await checkChain(page)).toMatch(/^The journal is whole: 1,010 records.*1,000 records were only compared/);
  await button(page, 'Check every record').click();
  await expect(result).toHaveText(/^The journal is whole(?!.*only compared)/);

  const [{ line }] = await stored(page, 'tail');
  await showMore(page);
  await textbox(page, 'Checkpoint').fill(`okay-guard:1001:${JSON.parse(line).hash}`);
  expect(await checkChain(page)).toMatch(/^The journal is whole(?!.*only compared).*confirms #1001/);
  await page.reload();
  expect(await checkChain(page)).toMatch(/^The journal is whole(?!.*only compared)/);

  await tamper(page, ({ remove }) => remove('settings', 'journal:checkpoints'));
  await page.reload();
  expect(await checkChain(page)).toMatch(/only compared/);
  await tamper(page, ({ put }) => put('settings', [null, 7], 'journal:checkedSegments'));
  expect(await checkChain(page)).toMatch(/^The journal is whole(?!.*only compared)/);
  await tamper(page, async ({ get, put }) => {
    const { day, blob } = await get('segments', 1);
    await put('segments', { day, blob: new Blob([(await blob.text()).replace('n17n', 'n71n')]) }, 1);
  });
  await checkChain(page);
  await expect(findings(page)).toHaveText([/changed: #17 /]);
});

test('an index is built in the background, and an edited one hides nothing once any tab has checked', async ({
  page,
  context,
}) => {
  await fill(page);
  const search = async () => {
    await page.reload();
    await page.getByRole('searchbox', { name: 'Filter', exact: true }).fill('n417n');
  };
  await tamper(page, ({ remove }) => remove('indexes', 1));
  await search();
  await expect(status(page, 'Journal count')).toHaveText('1 of 1,010 calls');
  await expect.poll(async () => (await stored(page, 'indexes')).length).toBe(1);

  await tamper(page, async ({ get, put }) => {
    const index = await get('indexes', 1);
    await put('indexes', { ...index, table: index.table.fill(0) }, 1);
  });
  await search();
  await expect(status(page, 'Journal count')).toHaveText('0 of 1,010 calls');
  const other = await context.newPage();
  await other.goto('./#/log');
  expect(await checkChain(other)).toMatch(/^The journal is whole.*Rebuilt 1 summary/);
  await expect(status(page, 'Journal count')).toHaveText('1 of 1,010 calls');
});

test('a checkpoint catches an end that was cut with its head', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await fill(page);
  await showMore(page);
  await button(page, 'Copy a checkpoint').click();
  await expect(status(page, 'Copy result')).toContainText('Copied');
  const checkpoint = await page.evaluate(() => navigator.clipboard.readText());
  expect(checkpoint).toMatch(/^okay-guard:1010:[0-9a-f]{64}$/);

  await textbox(page, 'Checkpoint').fill(checkpoint.slice(0, -2));
  await textbox(page, 'Checkpoint').press('Enter');
  await expect(status(page, 'Chain check')).toHaveText(/^Not checked.*62 digits/);
  await textbox(page, 'Checkpoint').fill(` ${checkpoint.toUpperCase()} `);
  expect(await checkChain(page)).toMatch(/^The journal is whole.*The checkpoint confirms #1010/);

  await tamper(page, async ({ get, put, remove }) => {
    const [state, { line }] = [await get('state', 'journal'), await get('tail', 1009)];
    await put(
      'state',
      { ...state, chain: { ...state.chain, head: { seq: 1009, hash: JSON.parse(line).hash } } },
      'journal',
    );
    await remove('tail', 1010);
  });
  await checkChain(page);
  await expect(findings(page)).toHaveText([/^checkpoint: .*#1010/]);
  await textbox(page, 'Checkpoint').fill('');
  await page.reload();
  expect(await checkChain(page)).toMatch(/^The journal is broken.*a checkpoint that you gave before, #1010/);
  await showMore(page);
  await button(page, 'Copy a checkpoint').click();
  await expect(status(page, 'Copy result')).toHaveText(/^The journal is broken/);
  await button(page, 'Forget it').click();
  await expect(status(page, 'Chain check')).toHaveText(/^The journal is whole: 1,009/);
});

test('an opened journal is checked at once, and each kind of fault is named with its line', async ({ page }) => {
  await page.goto('./');
  await openTab(page, 'Log');
  const lines = smallLines(6);
  for (const [damaged, finding] of [
    [lines.with(2, lines[2].replace('Zoë', 'Zoe')), /^changed: #3 .*line 3/],
    [lines.toSpliced(2, 1), /^missing: #3 /],
    [lines.with(1, lines[4]).with(4, lines[1]), /^moved: #2 and #5 /],
    [[...lines, lines[1]], /^repeated: #2 .*line 7/],
    [lines.toSpliced(3, 0, rehash(lines[2], { id: 'x' })), /^forked: .*#3.*line 4/],
    [lines.with(5, lines[5].slice(0, 50)), /^unreadable: .*#6.*line 6/],
  ]) {
    await open(page, 'day.jsonl', textOf(damaged));
    await expect(findings(page)).toHaveText([finding]);
  }
  await open(page, 'day.jsonl', textOf(lines.slice(3)));
  await expect(status(page, 'Chain check')).toHaveText(/^An extract of 3 records, #4 to #6/);

  await openJournal(page, { 'day.jsonl': textOf(lines), 'chain.json': '{"v":1,"sta' });
  await expect(findings(page)).toHaveText([/^unreadable: chain.json cannot be read/]);
  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Nothing restored: chain.json cannot be read/);

  await page.reload();
  await expect(status(page, 'Chain check')).toBeEmpty();
  expect(await checkChain(page)).toMatch(/^The journal is whole: it has no records/);
});

test('the format 1 journal opens whole, with its proof checked', async ({ page }) => {
  await page.goto('./');
  await openTab(page, 'Log');
  const files = readdirSync(FIXTURE, { recursive: true }).filter((name) => name.includes('.'));
  await page.getByLabel('Open a journal', { exact: true }).setInputFiles(files.map((name) => join(FIXTURE, name)));
  await expect(status(page, 'Chain check')).toHaveText(/^The journal is whole.*the proofs in \d records? were checked/);
});

test('a policy that gained CRLF is intact in the check and in a record’s detail', async ({ page }) => {
  await page.goto('./');
  const files = { 'a.jsonl': textOf(smallLines(3)), [`${hashOf(POLICY)}.policy`]: POLICY.replaceAll('\n', '\r\n') };
  expect(await openJournal(page, files)).toMatch(/^The journal is whole/);
  await page.getByRole('row').nth(2).click();
  await page.getByRole('radio', { name: 'Policy text' }).click();
  const detail = page.getByRole('region', { name: 'Record #2' });
  await expect(detail).toContainText('policy small');
  await expect(detail).not.toContainText(/altered|does not match/);
});
