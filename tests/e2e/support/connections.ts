import { expect, test as base } from '@playwright/test';
import { button, openTab, status, textbox } from './studio.ts';

/** `serve(starting)` awaits a server and closes it after the test. A page error or a breach of the CSP fails the test. */
export const test = base.extend({
  async serve({ page }, use) {
    const [servers, errors] = [[], []];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => reportError(new Error(event.violatedDirective))),
    );
    await page.goto('./');
    await use(async (starting) => servers[servers.push(await starting) - 1]);
    for (const server of servers) server.close();
    expect(errors).toEqual([]);
  },
});

export async function submitService(page, name, url, header = '') {
  await openTab(page, 'Settings');
  await textbox(page, 'Service name').fill(name);
  await textbox(page, 'Service URL').fill(url);
  await page.getByLabel('Authorization header', { exact: true }).fill(header);
  await button(page, 'Add service').click();
}

export async function addService(page, name, url, header = '') {
  await submitService(page, name, url, header);
  await expect(status(page, 'Service status')).toContainText(`Added ${name}`);
}

export async function addWebhook(page, name, url, cors = false) {
  await openTab(page, 'Settings');
  await textbox(page, 'Webhook name').fill(name);
  await textbox(page, 'Webhook URL').fill(url);
  await page.getByRole('checkbox', { name: 'The receiver allows CORS' }).setChecked(cors);
  await button(page, 'Add webhook').click();
  await expect(status(page, 'Webhook status')).toContainText(`Added ${name}`);
}

/** Everything that the page has stored, and its address, as one text. */
export function everythingKept(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open('okay-guard'));
    const stores = [...db.objectStoreNames].map((name) => done(db.transaction(name).objectStore(name).getAll()));
    const rows = (await Promise.all(stores)).flat();
    const blobs = await Promise.all(rows.map((row) => row?.blob?.text()));
    return JSON.stringify([rows, blobs, { ...localStorage }, { ...sessionStorage }, location.href]);
  });
}
