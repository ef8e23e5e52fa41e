import { once } from 'node:events';
import { appendFileSync, cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import sirv from 'sirv';
import { TABS } from './support/names';
import { button, call, checkChain, openTab, savePolicy, startCall, status } from './support/studio';

/** A plain file server with a copy of the site under a sub-path. */
async function serveCopy(info) {
  const folder = info.outputPath('site/some/path');
  cpSync('dist', folder, { recursive: true });
  const server = createServer(sirv(info.outputPath('site'), { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  return { folder, stop, url: `http://127.0.0.1:${server.address().port}/some/path/` };
}

const controlled = (page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('it works under a sub-path, and after one visit with the server gone', async ({ page }, info) => {
    const { url, stop } = await serveCopy(info);
    await page.goto(url);
    await controlled(page);
    stop();
    await page.reload();
    await savePolicy(page, 'allow *');
    await call(page, 'get_order', { order_id: 'o-1' });
    expect(await checkChain(page)).toMatch(/^The journal is whole/);
  });

  test('an update is offered, and waits for the call under way', async ({ page }, info) => {
    const { url, stop, folder } = await serveCopy(info);
    await page.goto(url);
    await controlled(page);
    await savePolicy(page, 'ask *');
    await startCall(page, 'get_order', { order_id: 'o-1' });
    appendFileSync(`${folder}/sw.js`, '\n// a later release');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(button(page, 'Update now')).toBeDisabled();
    await button(page, 'Approve').click();
    await expect(status(page, 'Call result')).toContainText('#1');
    await Promise.all([page.waitForEvent('load'), button(page, 'Update now').click()]);
    await expect(button(page, 'Call')).toBeVisible();
    await expect(button(page, 'Update now')).toHaveCount(0);
    stop();
  });
});

test('its manifest has what installing needs', async ({ page, request }) => {
  await page.goto('./');
  const { errors, data } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data);
  expect(manifest).toMatchObject({ name: 'okay-guard', display: 'standalone', start_url: './' });
  expect(manifest.icons.map(({ sizes }) => sizes)).toEqual(['192x192', '512x512']);
  for (const { src } of manifest.icons) expect((await request.get(src)).headers()['content-type']).toBe('image/png');
});

test('inline and evaluated scripts are forbidden', async ({ page }) => {
  await page.goto('./');
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const kinds = [];
        addEventListener('securitypolicyviolation', ({ blockedURI }) => kinds.push(blockedURI) === 2 && resolve(kinds));
        document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
        setTimeout(() => setTimeout('window.ran = true'));
      }),
  );
  expect(blocked).toEqual(['inline', 'eval']);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test('no tab loads anything from another origin, breaks the security policy or logs an error', async ({
  page,
  baseURL,
}) => {
  const complaints = [];
  page.on('request', (request) => request.url().includes(baseURL) || complaints.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  await page.goto('./');
  await call(page, 'get_order', { order_id: 'o-1' });
  for (const tab of TABS) {
    await openTab(page, tab);
    await expect(page.getByRole('tabpanel', { name: tab }).getByRole('button').first()).toBeVisible();
  }
  expect(complaints).toEqual([]);
});

test('the first screen needs at most 200 KB of gzipped JavaScript', async ({ page }) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto('./', { waitUntil: 'networkidle' });
  await expect(button(page, 'Run the sample agent')).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`First screen: ${bytes} bytes of gzipped JavaScript`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(200_000);
});

test('a failure in one tab leaves the others working', async ({ page }) => {
  await page.route('**/PolicyTab-*.js', (route) => route.abort());
  await page.goto('./#/policy');
  await expect(page.getByRole('alert')).toContainText('This tab could not be shown');
  await call(page, 'get_order', { order_id: 'o-1' });
});
