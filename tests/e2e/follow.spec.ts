import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { chat, lines } from '../transcripts';
import { launchOptions } from './support/browser';
import { stored } from './support/journal-files';
import { afterLock, holdLock, waitingForLocks } from './support/locks';
import { plantDatabase } from './support/plant-database';
import { button, downloadRecords, openTab, showMore, status } from './support/studio';

function write(page, text) {
  return page.evaluate(async (text) => {
    const project = await (await showDirectoryPicker()).getDirectoryHandle('shop', { create: true });
    const file = await (await project.getFileHandle('session.jsonl', { create: true })).createWritable();
    await file.write(text);
    await file.close();
  }, text);
}

/** A folder's handle is kept only in a profile on disk. */
async function studioWithFolder(baseURL, outputDir, database?) {
  const context = await chromium.launchPersistentContext(`${outputDir}/profile`, { ...launchOptions, baseURL });
  await context.addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('projects', { create: true });
  });
  const page = await context.newPage();
  if (database) await plantDatabase(page, database);
  await page.goto('./');
  return { context, page };
}

test('a followed folder is imported as it grows, across a reload', async ({ baseURL }, { outputDir }) => {
  const { context, page } = await studioWithFolder(baseURL, outputDir);
  const [hello, a, aDone, b, bDone, lost] = chat('Hello', ['a', {}], ['b', {}], ['lost', {}]);

  await write(page, `${lines(hello, a, aDone, b)}{"role":"to`);
  await showMore(page);
  await button(page, 'Follow a folder').click();
  await expect(status(page, 'Followed folder')).toHaveText(/^Following projects \(1 file\). 1 call imported/);
  await expect(status(page, 'Followed folder')).not.toContainText('problem');

  await page.reload();
  await write(page, lines(hello, a, aDone, b, bDone, lost));
  await expect(status(page, 'Journal count')).toHaveText('2 calls');
  await write(page, lines(hello, a, aDone, b, bDone, lost, hello));
  await expect(status(page, 'Journal count')).toHaveText('3 calls');
  expect((await downloadRecords(page)).map(({ outcome }) => outcome.status)).toEqual(['ok', 'ok', 'unknown']);

  await button(page, 'Stop following').click();
  await expect(status(page, 'Followed folder')).toBeEmpty();
  await context.close();
});

test('a followed file that grows as a new journal is started stays out of it', async ({ baseURL }, { outputDir }) => {
  const { context, page } = await studioWithFolder(baseURL, outputDir);
  const [hello, a, aDone, b, bDone] = chat('Hello', ['a', {}], ['b', {}]);
  await write(page, lines(hello, a, aDone));
  await showMore(page);
  await button(page, 'Follow a folder').click();
  await expect(status(page, 'Journal count')).toHaveText('1 call');

  // A page of the same origin that is no studio, and so does not reload. The studio's own reload gets no answer.
  const onlooker = await context.newPage();
  await onlooker.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await onlooker.goto('./blank');
  await page.route(baseURL, (route) => route.fulfill({ status: 204 }));
  await afterLock(onlooker, 'follow');

  const release = await holdLock(onlooker, 'journal');
  await openTab(page, 'Settings');
  await button(page, 'Start a new journal').click();
  await button(page, 'Start without a download').click();
  await expect.poll(() => waitingForLocks(onlooker)).toContain('journal');
  await write(page, lines(hello, a, aDone, b, bDone));
  await expect.poll(() => waitingForLocks(onlooker)).toContain('import');
  await release();
  await afterLock(onlooker, 'follow');
  expect([...(await stored(onlooker, 'tail')), ...(await stored(onlooker, 'segments'))]).toEqual([]);
  await context.close();
});

test('a followed file that version 0.1 may have imported waits to be asked for', async ({ baseURL }, { outputDir }) => {
  const fixture = (name) => readFileSync(join(import.meta.dirname, '../fixtures/release-0.1', name), 'utf8');
  const database = JSON.parse(fixture('database.json').replace(/http:\/\/\w+\.invalid/g, `${baseURL}absent`));
  const { context, page } = await studioWithFolder(baseURL, outputDir, JSON.stringify(database));
  await page.clock.setSystemTime(Date.parse(database.taken) + 600_000);
  await write(page, fixture('grown/claude-code.jsonl'));
  await showMore(page);
  await button(page, 'Follow a folder').click();
  const held = /^Nothing imported: shop\/session.jsonl may have been imported by version 0\.1/;
  await expect(status(page, 'Followed folder')).toHaveText(held);
  await page.reload();
  await expect(status(page, 'Followed folder')).toHaveText(held);
  await expect(status(page, 'Journal count')).toHaveText('47 calls');
  await button(page, 'Import anyway').click();
  await expect(status(page, 'Followed folder')).toHaveText(/^Following projects \(1 file\). 5 calls imported/);
  await context.close();
});
