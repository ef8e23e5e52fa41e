import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { chat, lines } from '../transcripts';
import { readDatabase, storedRecords } from './support/database';
import { plantDatabase } from './support/plant-database';
import { startReceiver } from './support/receiver';
import {
  button,
  call,
  checkChain,
  download,
  importCalls,
  openAnotherTab,
  openTab,
  showMore,
  status,
  textbox,
} from './support/studio';

const RELEASE = join(import.meta.dirname, '../fixtures/release-0.1');

test('a preview stores nothing, its policy and options are what is imported, and a new journal undoes it', async ({
  page,
  context,
}) => {
  const born = JSON.stringify({ customer: { dob: '1990-04-05' } });
  const text = lines(chat('Hi', ['find_user', { id: 1 }, born], ['get_order', { id: 2 }, 'Error: no such order']));
  const file = { name: 'desk.jsonl', mimeType: 'application/json', buffer: Buffer.from(text) };
  await page.goto('./#/log');
  await expect(status(page, 'Journal count')).toHaveText('0 calls');
  const before = await readDatabase(page);

  await page.getByLabel('Preview calls', { exact: true }).setInputFiles(file);
  const result = status(page, 'Preview result');
  await expect(result).toHaveText(
    /^Would import 2 calls.*allowed 1, asked about 0 and blocked 1.*1 answer beginning with “Error”/,
  );
  await expect(page.getByRole('list', { name: 'Decisions' })).toContainText('by default');
  await textbox(page, 'Policy for this import').fill('allow * whenever');
  await button(page, 'Preview again').click();
  await expect(result).toContainText('line 1');
  await textbox(page, 'Policy for this import').fill('policy desk\nallow *');
  await textbox(page, 'Pattern for errors').fill('^Error');
  await page.getByLabel('Date for calls with no time').fill('2026-05-15');
  await button(page, 'Preview again').click();
  await button(page, 'Add the line mask customer.dob').click();
  await expect(page.getByRole('list', { name: 'Masking' })).toHaveText('1 answer');
  await expect(result).toContainText('allowed 2');
  expect(await readDatabase(page)).toEqual(before);

  await button(page, 'Save the policy and import').click();
  await expect(status(page, 'Import result')).toHaveText(/^Imported 2 calls/);
  expect(await storedRecords(page)).toMatchObject([
    {
      policy: { name: 'desk' },
      action: { time: expect.stringMatching(/^2026-05-1/) },
      outcome: { answer: '{"customer":{"dob":"[masked]"}}' },
    },
    { outcome: { status: 'error' } },
  ]);

  await showMore(page);
  await button(page, 'Import options').click();
  await expect(page.getByLabel('Date for calls with no time')).toHaveValue('');
  await page.keyboard.press('Escape');

  const other = await openAnotherTab(context);
  await call(other, 'get_order', { order_id: 'o-1' });
  await openTab(page, 'Settings');
  await button(page, 'Start a new journal').click();
  expect(String(await download(page, 'Download the old journal'))).toContain('chain.json');
  await Promise.all([
    page.waitForEvent('load'),
    other.waitForEvent('load'),
    button(page, 'Remove it and start').click(),
  ]);
  await openTab(page, 'Log');
  await expect(status(page, 'Journal count')).toHaveText('0 calls');
  await expect(page.getByText(/This journal was started on .* ended at #3/)).toBeVisible();
  await call(other, 'get_order', { order_id: 'o-1' });
  expect(await importCalls(page, file)).toMatch(/^Imported 2 calls/);
  expect(await checkChain(page)).toMatch(/^The journal is whole: 3 records, #1 to #3.*started anew/);

  const again = { ...file, name: 'next-day.jsonl' };
  await page.getByLabel('Import calls', { exact: true }).setInputFiles(again);
  await expect(status(page, 'Import result')).toContainText('next-day.jsonl were left out as repeats of desk.jsonl');
  await showMore(page);
  await button(page, 'Import options').click();
  await page.getByLabel('Equal runs in two files are two runs').check();
  await page.keyboard.press('Escape');
  await page.getByLabel('Import calls', { exact: true }).setInputFiles(again);
  await expect(status(page, 'Journal count')).toHaveText('5 calls');
});

test("release 0.1's database opens whole, and none of its calls is imported again unasked", async ({ page }) => {
  const json = readFileSync(join(RELEASE, 'database.json'), 'utf8');
  const filesIn = (folder) => readdirSync(join(RELEASE, folder)).map((name) => join(RELEASE, folder, name));
  const ops = await startReceiver({ cors: true });
  await page.clock.setSystemTime(Date.parse(JSON.parse(json).taken) + 600_000);
  await plantDatabase(page, json.replace(/http:\/\/(?:receiver|bank)\.invalid/g, ops.origin));

  await page.goto('./#/log');
  await expect(status(page, 'Journal count')).toHaveText('47 calls');
  await expect.poll(() => ops.posts.map(({ body }) => JSON.parse(body).seq)).toContain(45);
  expect(await importCalls(page, filesIn('grown'))).toMatch(/^Nothing imported: .* and 8 other files .* version 0\.1/);
  await expect(status(page, 'Journal count')).toHaveText('47 calls');
  await button(page, 'Import anyway').click();
  await expect(status(page, 'Import result')).toHaveText(/^Imported 49 calls/);
  expect(await importCalls(page, filesIn('transcripts'))).toMatch(/^Nothing imported: the 40 calls in 9 files/);
  expect(await checkChain(page)).toMatch(/^The journal is whole: 96 records.*3 policy texts match/);
  const sealed = readFileSync(join(RELEASE, 'journal/2026-12-27.jsonl'), 'utf8');
  expect(String(await download(page, 'Download (JSON lines)')).slice(0, sealed.length)).toBe(sealed);
  ops.close();
});
