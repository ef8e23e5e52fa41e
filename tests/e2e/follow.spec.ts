import { chromium, expect, test } from '@playwright/test';
import { chat, lines } from '../transcripts';
import { launchOptions } from './support/browser';
import { button, downloadRecords, openTab, status } from './support/studio';

function write(page, text) {
  return page.evaluate(async (text) => {
    const project = await (await showDirectoryPicker()).getDirectoryHandle('shop', { create: true });
    const file = await (await project.getFileHandle('session.jsonl', { create: true })).createWritable();
    await file.write(text);
    await file.close();
  }, text);
}

test('a followed folder is imported as it grows, across a reload', async ({ baseURL }, { outputDir }) => {
  // A folder's handle is kept only in a profile on disk.
  const context = await chromium.launchPersistentContext(`${outputDir}/profile`, { ...launchOptions, baseURL });
  await context.addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('projects', { create: true });
  });
  const page = await context.newPage();
  await page.goto('./');
  const [hello, a, aDone, b, bDone, lost] = chat('Hello', ['a', {}], ['b', {}], ['lost', {}]);

  await write(page, `${lines(hello, a, aDone, b)}{"role":"to`);
  await openTab(page, 'Log');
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
