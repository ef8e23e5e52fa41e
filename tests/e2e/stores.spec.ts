import { lezer } from '@lezer/generator/rollup';
import { expect, test } from '@playwright/test';
import { build } from 'vite';

let output;

test.beforeAll(async () => {
  [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [lezer()],
    build: {
      write: false,
      minify: false,
      lib: { entry: 'tests/stores/indexeddb-page.ts', formats: ['es'], fileName: 'page' },
    },
  });
});

/** Each page has a profile, and so a database, of its own. */
async function openPage(browser, baseURL) {
  const page = await browser.newPage();
  await page.route('**/suite/*', (route) => {
    const file = output.find(({ fileName }) => route.request().url().endsWith(`/${fileName}`));
    if (file) return route.fulfill({ contentType: 'text/javascript', body: file.code });
    return route.fulfill({ contentType: 'text/html', body: '<script type="module" src="page.js"></script>' });
  });
  await page.goto(`${baseURL}suite/index.html`);
  return page;
}

test('IndexedDB passes the suite that every store must', async ({ browser, baseURL }) => {
  const first = await openPage(browser, baseURL);
  const suite = await first.evaluate(() => window.suite);
  await first.close();
  expect(suite.length).toBeGreaterThan(0);
  for (const { name, expected } of suite) {
    const page = await openPage(browser, baseURL);
    expect.soft(await page.evaluate((wanted) => window.runCase(wanted), name), name).toEqual(expected);
    await page.close();
  }
});

test('48 interleavings on IndexedDB, half of them with no lock on calls, break no promise', async ({
  browser,
  baseURL,
}) => {
  test.setTimeout(300_000);
  const page = await openPage(browser, baseURL);
  await page.waitForFunction(() => window.interleave);
  const done = [];
  for (let seed = 0; seed < 48; seed++) {
    const run = await page.evaluate((each) => window.interleave(each, each % 2 === 0), seed);
    expect({ seed, broken: run.broken }).toEqual({ seed, broken: [] });
    done.push(...run.done);
  }
  expect(done).toEqual(expect.arrayContaining(['removal', 'new journal', 'download', 'import', 'stayed broken']));
  await page.close();
});
