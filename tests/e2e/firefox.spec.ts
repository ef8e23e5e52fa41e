import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../.ci/browsers.js';

// Playwright drives only its own build of Firefox.
test('in Firefox a call is recorded, the chain checks and the journal downloads', async ({ baseURL }, info) => {
  test.skip(!findFirefox(), 'Firefox is not installed');
  const downloads = info.outputPath('downloads');
  mkdirSync(downloads, { recursive: true });
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: { width: 1440, height: 900 },
    timeout: 90_000,
    extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads },
  });
  try {
    const page = await browser.newPage();
    const press = (name) =>
      page.locator(`::-p-xpath(//button[descendant-or-self::*[normalize-space()="${name}"]])`).click();
    const status = (name) => expect.poll(() => page.$eval(`[aria-label="${name}"]`, (node) => node.textContent));
    const saved = (ending) =>
      expect.poll(() =>
        readdirSync(downloads)
          .filter((name) => name.endsWith(ending))
          .map((name) => readFileSync(join(downloads, name), 'utf8'))
          .join(''),
      );

    await page.goto(baseURL);
    await press('Call');
    await status('Call result').toContain('#1');
    await press('Log');
    await press('Check the chain');
    await status('Chain check').toMatch(/^The journal is whole/);
    await press('Download (JSON lines)');
    await saved('.jsonl').toMatch(/^\{"action":.*"operation":"get_order".*"hash":"[0-9a-f]{64}"\}\n$/);
    await press('Download (CSV)');
    await saved('.csv').toMatch(/^\uFEFFseq,time,.*\r\n1,.*get_order/);
  } finally {
    await browser.close();
  }
});
