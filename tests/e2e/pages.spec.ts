// An agent in a page on another origin, with the studio on a plain static host.
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { storedRecords } from './support/database';
import { listen } from './support/http';
import { approveWith } from './support/relay';
import { button, openTab, savePolicy } from './support/studio';

const html = (studio) => `<!doctype html><title>Shop</title><button>Open</button><script type="module">
  import { connect } from './client.js';
  window.ran = [];
  window.guard = connect({ agent: 'helper', studio: '${studio}' });
  window.use = (operation, args = {}, as = guard) => as.call(operation, args, (used) => ran.push(used) && 'done');
  document.querySelector('button').onclick = () => (window.opened = guard.open().then(() => 'accepted', (error) => error.message));
</script>`;

const test = base.extend({
  sites: async ({ page }, use) => {
    const files = sirv('dist', { dev: true });
    const host = await listen(files);
    const studio = `${host.origin}/`;
    const shop = await listen((request, response) => {
      if (request.url === '/client.js') return files(request, response);
      if (request.url === '/isolated') response.setHeader('cross-origin-opener-policy', 'same-origin');
      response.setHeader('content-type', 'text/html').end(html(studio));
    });
    await page.goto(studio);
    await savePolicy(page, 'default block\nallow look\nask pay');
    await use({ studio, shop: shop.origin.replace('127.0.0.1', 'localhost') });
    host.close();
    shop.close();
  },
});

async function openStudio(page) {
  const [studio] = await Promise.all([page.waitForEvent('popup'), button(page, 'Open').click()]);
  return studio;
}

const use = (page, operation, args?) => page.evaluate(([name, given]) => window.use(name, given), [operation, args]);

test('a page is accepted once, is guarded across reloads, and can be withdrawn', async ({ page, sites }) => {
  await page.goto(sites.shop);
  const studio = await openStudio(page);
  await expect(studio.getByRole('alert')).toContainText(`${sites.shop} wants to have calls decided`);
  await button(studio, 'Accept').click();
  expect(await page.evaluate(() => window.opened)).toBe('accepted');

  expect(await use(page, 'look', { at: 1 })).toBe('done');
  expect(await use(page, 'erase')).toMatchObject({ blocked: true, reason: expect.stringContaining('default') });
  const paid = use(page, 'pay', { amount: 900 });
  await expect(button(studio, 'Approve')).toBeVisible();
  await studio.reload();
  await approveWith(studio, { amount: 400 });
  expect(await paid).toBe('done');
  expect(await page.evaluate(() => window.ran)).toEqual([{ at: 1 }, { amount: 400 }]);

  // Leaving the page withdraws its question, and the page then finds the same window again.
  void use(page, 'pay').catch(() => undefined);
  await expect(button(studio, 'Approve')).toBeVisible();
  await page.reload();
  await expect(button(studio, 'Approve')).toHaveCount(0);
  expect(await use(page, 'look')).toBe('done');
  expect(page.context().pages()).toHaveLength(2);
  const records = await storedRecords(studio);
  expect(records.map(({ outcome }) => outcome.status)).toEqual(['ok', 'not-sent', 'ok', 'not-sent', 'ok']);
  expect(new Set(records.map(({ action }) => action.via))).toEqual(new Set([sites.shop]));

  await openTab(studio, 'Agent');
  await expect(studio.getByRole('list', { name: 'Connected' })).toContainText(`From ${sites.shop} · last called`);
  const waiting = use(page, 'pay');
  await expect(button(studio, 'Approve')).toBeVisible();
  await button(studio, 'Withdraw').click();
  expect((await waiting).reason).toContain('The user withdrew this page');
  const afterwards = use(page, 'look');
  await button(studio, 'Turn away').click();
  expect((await afterwards).reason).toContain('has not accepted');
  expect((await storedRecords(studio)).slice(5)).toMatchObject([
    { outcome: { note: expect.stringContaining('withdrew this page') } },
  ]);
});

test('a page cannot take another name, read or approve, and a closed window blocks', async ({ page, sites }) => {
  await page.goto(sites.shop);
  const studio = await openStudio(page);
  await button(studio, 'Accept').click();
  const asAdmin = page.evaluate(() => window.use('look', {}, window.guard.with({ agent: 'admin' })));
  await button(studio, 'Turn away').click();
  expect((await asAdmin).reason).toContain('has not accepted');

  const paid = use(page, 'pay');
  await expect(button(studio, 'Approve')).toBeVisible();
  const heard = await page.evaluate(async (address) => {
    const target = window.open('', `okay-guard ${address}`);
    const answers = [];
    const body = JSON.stringify({ verdict: 'approved', status: 'ok' });
    for (const kind of ['answer', 'approve', 'journal', 'policy', 'report']) {
      target.postMessage({ okayGuard: kind, n: kind, id: 'guess', body }, '*');
    }
    await new Promise((resolve) =>
      addEventListener('message', ({ data }) => data.body && answers.push(JSON.parse(data.body)) && resolve()),
    );
    return answers;
  }, sites.studio);
  expect(heard).toMatchObject([{ refused: 'not-found' }]);
  await expect(button(studio, 'Approve')).toBeVisible();

  await studio.close();
  expect((await paid).reason).toBe("okay-guard's window was closed. Ask the user to open it again.");
  expect(await page.evaluate(() => window.ran)).toEqual([]);
});

test('an opener policy and a pop-up blocker are each named', async ({ page, sites }) => {
  await page.goto(`${sites.shop}/isolated`);
  await button(page, 'Open').click();
  expect(await page.evaluate(() => window.opened)).toContain('Cross-Origin-Opener-Policy');

  await page.goto(sites.shop);
  // Playwright turns the real blocker off. This is what a page sees of one.
  await page.evaluate(() => (window.open = () => null));
  expect((await use(page, 'look')).reason).toContain('pop-up blocker');
  expect(await page.evaluate(() => window.ran)).toEqual([]);
});
