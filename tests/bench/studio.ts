// The production build in Chromium with an on-disk profile, worked as a user would work it.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, openAsBlob, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { launchOptions } from '../e2e/support/browser';
import { startProfile } from './profile';
import { timed } from './timing';

export const PORT = 4752;
export const ROOT = join(tmpdir(), 'okay-guard-bench');
const LONGEST_STEP_MS = 300_000;
const HEAP_EVERY_MS = 400;
/** A status that says one of these will not go on to say what a step waits for. */
const ENDED = /^(Not |Nothing|The journal is |An extract|Imported|Restored|Saved|The report could not|[\d,]+ of )/;

export const settings = { runs: 3, profile: false };
/** The most that any studio has had during this step, garbage included. */
export const heap = { bytes: 0 };
const open = new Set();

export const closeStudios = () => Promise.all([...open].map((close) => close()));

/** Runs in the page, before the studio does. */
function instruments() {
  const status = (name) => document.querySelector(`[role=status][aria-label="${name}"]`)?.textContent ?? '';
  const until = (holds) =>
    new Promise((resolve) => {
      const look = () => {
        if (!holds()) return;
        observer.disconnect();
        resolve(performance.now());
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      look();
    });
  const topRow = () => Number(document.querySelector('[aria-rowindex="2"] td')?.textContent.replace(/\D/g, ''));
  const nameOf = (element) => element.ariaLabel ?? (element.querySelector('.visually-hidden') ?? element).textContent;
  const button = (name) =>
    [...document.querySelectorAll('button:enabled')].findLast((each) => nameOf(each).trim() === name);
  const type = (where, text) => {
    const field = typeof where === 'string' ? document.querySelector(where) : where;
    Object.getOwnPropertyDescriptor(field.constructor.prototype, 'value').set.call(field, text);
    field.dispatchEvent(new Event(field.tagName === 'SELECT' ? 'change' : 'input', { bubbles: true }));
  };
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  window.bench = { status, until, topRow, button, type, done, firstRows: until(() => topRow() > 0) };
  // Times are taken in the page, so that the driver's delays are not in them.
  const begin = ({ target }) =>
    Object.assign(window.bench, { began: performance.now(), files: [...(target.files ?? [])] });
  for (const event of ['click', 'change']) addEventListener(event, begin, { capture: true });
}

async function watchHeap(page) {
  const main = await page.createCDPSession();
  const ask = (client) => client.send('Runtime.getHeapUsage', undefined, { timeout: 2000 }).catch(() => ({}));
  while (page.browser().connected) {
    const heaps = await Promise.all([main, ...page.workers().map(({ client }) => client)].map(ask));
    const bytes = heaps.reduce(
      (sum, { usedSize = 0, backingStorageSize = 0 }) => sum + usedSize + backingStorageSize,
      0,
    );
    heap.bytes = Math.max(heap.bytes, bytes);
    await sleep(HEAP_EVERY_MS);
  }
}

/** An empty studio, in a browser of its own. */
export async function openStudio(url = `http://127.0.0.1:${PORT}/#/log`) {
  mkdirSync(ROOT, { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'browser-'));
  const browser = await puppeteer.launch({
    executablePath: launchOptions.executablePath ?? chromium.executablePath(),
    args: [...launchOptions.args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    userDataDir: join(folder, 'profile'),
    defaultViewport: { width: 1440, height: 900 },
    protocolTimeout: LONGEST_STEP_MS,
    networkEnabled: false,
  });
  const close = async () => {
    open.delete(close);
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  };
  open.add(close);
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    downloadPath: folder,
    eventsEnabled: true,
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(LONGEST_STEP_MS);
  page.on('pageerror', (error) => console.error(error));
  await page.evaluateOnNewDocument(instruments);
  await page.goto(url);
  void watchHeap(page);

  const status = (name) => page.evaluate((name) => window.bench.status(name), name);

  /** Gives the milliseconds since the last press. */
  const waitFor = (name, pattern) =>
    page.evaluate(
      async (name, source) =>
        (await window.bench.until(() => new RegExp(source).test(window.bench.status(name)))) - window.bench.began,
      name,
      pattern.source,
    );

  const click = (name) =>
    page.evaluate(
      (name) => window.bench.until(() => window.bench.button(name)).then(() => window.bench.button(name).click()),
      name,
    );

  /** From `start` until the status has ended, which must be as `pattern` says. */
  async function job(start, name, pattern) {
    const stopProfile = settings.profile && (await startProfile(page));
    await start();
    const ms = await waitFor(name, new RegExp(`${ENDED.source}|${pattern.source}`));
    if (stopProfile) console.log(`    ${name}\n    ${(await stopProfile()).join('\n    ')}`);
    assert.match(await status(name), pattern);
    return ms;
  }

  /** The studio indexes new records two seconds after the last, which must not fall into what is timed. */
  const whenIdle = (work, ...given) => sleep(3000).then(() => page.evaluate(work, ...given));

  const studio = {
    page,
    close,
    status,
    waitFor,
    click,
    whenIdle,
    press: (button, name, pattern) => job(() => click(button), name, pattern),

    async choose(label, files, name, pattern) {
      const input = await page.waitForSelector(`::-p-xpath(//label[normalize-space()="${label}"]/input)`);
      return job(() => input.uploadFile(...files), name, pattern);
    },

    async tab(name) {
      await page.locator(`::-p-xpath(//*[@role="tab"][normalize-space()="${name}"])`).click();
      await page.waitForSelector('[role=tabpanel] button');
    },

    /** Opens a tab in a page that remembers nothing. */
    async afresh(tab) {
      await studio.tab(tab);
      await page.reload();
      await whenIdle(() => undefined);
    },

    async pressWithControl(key) {
      const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
      await page.keyboard.down(modifier);
      await page.keyboard.press(key);
      await page.keyboard.up(modifier);
    },

    async savePolicy(text) {
      await studio.tab('Policy');
      await (await page.waitForSelector('[aria-label="Policy text"]')).focus();
      await studio.pressWithControl('a');
      await page.keyboard.sendCharacter(text);
      await click('Save policy');
      await waitFor('Policy status', /^Saved/);
    },

    /** From the press until the file is on disk. `check` is given it as a Blob. */
    async download(button, check) {
      const saved = new Promise((resolve, reject) => {
        session.on('Browser.downloadProgress', function listen({ state, guid }) {
          if (state === 'inProgress') return;
          session.off('Browser.downloadProgress', listen);
          if (state === 'completed') resolve(join(folder, guid));
          else reject(new Error('The download was cancelled.'));
        });
      });
      const ms = await timed(() => click(button).then(() => saved));
      await check(await openAsBlob(await saved));
      rmSync(await saved);
      return ms;
    },

    /** Removes one of the journal's notes: `checkedSegments`, which earlier checks left, or `tree`. */
    forget: (name) =>
      page.evaluate(async (name) => {
        const { done } = window.bench;
        const db = await done(indexedDB.open('okay-guard'));
        await done(db.transaction('settings', 'readwrite').objectStore('settings').delete(`journal:${name}`));
        db.close();
      }, name),
  };
  return studio;
}
