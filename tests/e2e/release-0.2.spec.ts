// tests/fixtures/release-0.2/ was made by driving that release in a browser. In its databases only addresses and paths
// were replaced. database.json was taken while four calls were under way and two messages were undelivered.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { journal } from '../command';
import { readDatabase, storedRecords } from './support/database';
import { openJournal } from './support/journal-files';
import { plantDatabase } from './support/plant-database';
import { startReceiver } from './support/receiver';
import { button, checkChain, openTab, showMore, startCall, status, textbox } from './support/studio';

const HOME = join(import.meta.dirname, '../fixtures/release-0.2');
const read = (name) => readFileSync(join(HOME, name), 'utf8');
const KEY = read('key.txt').trim();
const SEALED = read('journal/2027-01-01.jsonl') + read('journal/2027-01-02.jsonl');

async function open(page, json) {
  await page.clock.setSystemTime(Date.parse(JSON.parse(json).taken) + 2 * 3_600_000);
  await plantDatabase(page, json);
  await page.goto('./#/log');
}

async function replay(page) {
  await openTab(page, 'Tests');
  await button(page, 'Replay the journal').click();
  return status(page, 'Replay result');
}

/** Its zip, checked by the command. */
async function verified(page, ...flags) {
  await openTab(page, 'Log');
  const started = page.waitForEvent('download');
  await showMore(page);
  await button(page, 'Download (folder as zip)').click();
  const zip = test.info().outputPath('journal.zip');
  await (await started).saveAs(zip);
  return { ...journal(zip, '--verify', ...flags), lines: journal(zip, '--json').out };
}

test('its database opens whole, its calls under way are sealed, its messages go out, and its key still signs', async ({
  page,
}) => {
  const ops = await startReceiver({ cors: true });
  const json = read('database.json').replace(/http:\/\/(?:receiver|chat|bank)\.invalid/g, ops.origin);
  await open(page, json);

  // A call that was sent may wait for its agent's report, but no call is lost.
  const wasPending = JSON.parse(json).stores.find(({ name }) => name === 'pending').rows;
  const stillPending = async () => (await readDatabase(page)).pending;
  await expect
    .poll(async () => (await stillPending()).filter((call) => !call.remote || call.stage === 'asking'))
    .toEqual([]);
  const calls = [...(await stillPending()).map(({ draft }) => draft), ...(await storedRecords(page))];
  for (const { value } of wasPending) {
    const { action, outcome } = calls.find(({ id }) => id === value.draft.id);
    expect([action, outcome.status]).toEqual([value.draft.action, value.stage === 'asking' ? 'not-sent' : 'unknown']);
  }
  await expect.poll(() => ops.posts.map(({ body }) => JSON.parse(body).seq)).toContain(8);
  expect((await readDatabase(page)).outbox[0]).toMatchObject({ state: 'unconfirmed', line: SEALED.split('\n')[0] });

  // Refunds of 100 and 300 count against the budget of 1,000.
  await startCall(page, 'create_refund', { order_id: 'o-2', amount: 601 });
  await expect(status(page, 'Call result')).toContainText('sum(amount of create_refund in 30d)');
  expect(await checkChain(page)).toMatch(/^The journal is whole/);
  await expect(await replay(page)).toHaveText(/^0 of 1[67] calls would change/);
  const { code, lines } = await verified(page, '--key', KEY);
  expect([code, lines.slice(0, SEALED.length)]).toEqual([0, SEALED]);
  ops.close();
});

test('a database that it restored, with segments, summaries and indexes, opens whole', async ({ page }) => {
  await open(page, read('restored-database.json'));
  await page.getByLabel('Filter', { exact: true }).fill('Scratched');
  await expect(status(page, 'Journal count')).toHaveText('1 of 12 calls');
  expect(await checkChain(page)).toMatch(/^The journal is whole: 12 records/);
  await expect(await replay(page)).toHaveText(/^0 of 12 calls would change/);
  await openTab(page, 'Log');
  await page.getByLabel('Filter', { exact: true }).fill('');
  expect(await verified(page)).toMatchObject({ code: 0, lines: SEALED });
});

test('its zip, receipt and coding calls open in the studio', async ({ page }) => {
  await page.goto('./#/log');
  await showMore(page);
  await textbox(page, 'Verifier key').fill(KEY);
  await page.getByLabel('Check a receipt').setInputFiles(join(HOME, 'record-5.tlog-proof'));
  await expect(status(page, 'Receipt check')).toHaveText(/^The receipt is genuine/);
  const zip = { 'journal.zip': readFileSync(join(HOME, 'journal.zip')) };
  expect(await openJournal(page, zip)).toMatch(/^The journal is whole: 12 records/);
  await textbox(page, 'Verifier key').fill('');
  expect(await openJournal(page, join(HOME, 'coding/journal'))).toMatch(/^The journal is whole: 42 records/);
  await button(page, 'Restore into this studio').click();
  await expect(status(page, 'Restore result')).toHaveText(/^Restored/);
  await expect(await replay(page)).toHaveText(/^0 of \d+ calls would change/);
});
