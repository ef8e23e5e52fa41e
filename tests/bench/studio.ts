// The production build in Chromium with an on-disk profile, and the instruments pointed at it.
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { launchOptions } from '../e2e/support/browser';
import { meterProcesses } from './processes';
import { startProfile } from './profile';

const POLL_MEMORY_MS = 400;

/** Runs in the page, before the studio does. Times are taken there, so the driver's delays are not in them. */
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
  const button = (name) => [...document.querySelectorAll('button')].find((each) => nameOf(each).trim() === name);
  const type = (field, text) => {
    Object.getOwnPropertyDescriptor(field.constructor.prototype, 'value').set.call(field, text);
    field.dispatchEvent(new Event(field.tagName === 'SELECT' ? 'change' : 'input', { bubbles: true }));
  };
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  window.bench = { status, until, topRow, button, type, done, longest: 0, firstRows: until(() => topRow() > 0) };
  window.bench.firstRuns = until(() => document.querySelector('table[aria-label=Runs] a'));
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) window.bench.longest = Math.max(window.bench.longest, duration);
  }).observe({ type: 'longtask' });
}

export async function openStudio({ profile, url, downloads, sampling }) {
  const browser = await puppeteer.launch({
    executablePath: launchOptions.executablePath ?? chromium.executablePath(),
    args: [...launchOptions.args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    userDataDir: profile,
    defaultViewport: { width: 1440, height: 900 },
    protocolTimeout: 900_000,
    networkEnabled: false,
  });
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    downloadPath: downloads,
    eventsEnabled: true,
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(900_000);
  page.on('pageerror', (error) => console.error(error));
  await page.evaluateOnNewDocument(instruments);
  const main = await page.createCDPSession();
  // The browser's own start-up must not count as the studio's.
  await sleep(1500);
  await page.goto(url);

  const clients = () => [main, ...page.workers().map((worker) => worker.client)];
  const heapBytes = async () => {
    const ask = (client) =>
      client.send('Runtime.getHeapUsage', undefined, { timeout: 2000 }).catch(() => ({ usedSize: 0 }));
    const heaps = await Promise.all(clients().map(ask));
    return heaps.reduce((sum, { usedSize, backingStorageSize = 0 }) => sum + usedSize + backingStorageSize, 0);
  };

  return {
    page,
    version: await browser.version(),
    close: () => browser.close(),

    /** For what the benchmark itself left in the page. */
    collectGarbage: () => main.send('HeapProfiler.collectGarbage').then(() => sleep(1000)),

    /** The heap of the page and all its workers, straight after each has collected its garbage. */
    async heapInUse() {
      // A worker may end before it answers.
      const collect = (client) => client.send('HeapProfiler.collectGarbage', undefined, { timeout: 5000 });
      await Promise.allSettled(clients().map(collect));
      return heapBytes();
    },

    /** Called when a step has been set up, so that loading the editor or a tab does not count as its longest task. */
    begin: () => page.evaluate(() => (window.bench.longest = 0)),

    async tab(name) {
      await page.locator(`::-p-xpath(//*[@role="tab"][normalize-space()="${name}"])`).click();
      await page.waitForSelector('[role=tabpanel] button');
    },

    /** Presses a button, and gives the milliseconds until a status matches, with its text. */
    press: (name, status, pattern) =>
      page.evaluate(
        async (name, status, pattern) => {
          const matches = () => new RegExp(pattern).test(window.bench.status(status));
          await window.bench.until(() => window.bench.button(name));
          const started = performance.now();
          window.bench.button(name).click();
          await new Promise((resolve) => setTimeout(resolve));
          return { ms: (await window.bench.until(matches)) - started, text: window.bench.status(status) };
        },
        name,
        status,
        pattern.source,
      ),

    /** Resolves with the file, once the next download is on disk. */
    nextDownload: () =>
      new Promise((resolve, reject) => {
        session.on('Browser.downloadProgress', function listen({ state, guid }) {
          if (state === 'inProgress') return;
          session.off('Browser.downloadProgress', listen);
          if (state === 'completed') resolve(`${downloads}/${guid}`);
          else reject(new Error('The download was cancelled.'));
        });
      }),

    /** Runs a step, and adds to its figures the longest task, the peak heap and the peak of extra memory. */
    async watch(step) {
      await page.evaluate(() => (window.bench.longest = 0));
      const meter = meterProcesses((await session.send('SystemInfo.getProcessInfo')).processInfo);
      const peak = { heap: 0, extra: 0 };
      let running = true;
      const polling = (async () => {
        while (running) {
          peak.heap = Math.max(peak.heap, await heapBytes());
          peak.extra = Math.max(peak.extra, meter.sample());
          await sleep(POLL_MEMORY_MS);
        }
      })();
      const stopProfile = sampling && (await startProfile(page));
      const figures = await step().finally(() => (running = false));
      await polling;
      console.log(`    processor seconds: ${meter.busiest()}`);
      if (stopProfile) for (const line of await stopProfile()) console.log(`    ${line}`);
      return { ...figures, ...peak, longest: await page.evaluate(() => window.bench.longest) };
    },
  };
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Steps that are compared take turns, so that both meet the same machine. Gives the median `one` of each. */
export function inTurns(steps) {
  return repeated(3, async () => {
    const figures = {};
    for (const [name, step] of Object.entries(steps)) figures[name] = (await step()).one;
    return figures;
  });
}

/** The median of each figure over several runs of a step. */
export async function repeated(times, step) {
  const runs = [];
  for (let run = 0; run < times; run++) runs.push(await step(run));
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
}
