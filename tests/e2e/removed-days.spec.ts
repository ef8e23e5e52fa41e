import { expect, test } from '@playwright/test';
import { datedJournal, daysAgo } from '../dated-journal';
import { restoreJournal } from './support/journal-files';
import { button, call, download, openTab, savePolicy, status, textbox } from './support/studio';

const LIMIT = 'block get_order when count(get_order in 30d) > 9\nallow *';

test('both warnings about removed days say that calls will be blocked, after a move by zip too, and they are', async ({
  page,
  browser,
}) => {
  await page.goto('./');
  await restoreJournal(page, (await datedJournal([20, 0].map(daysAgo))).files);
  await savePolicy(page, LIMIT);
  await openTab(page, 'Settings');
  await textbox(page, 'Days to keep').fill('7');
  await button(page, 'Turn on retention').click();
  await expect(page.getByRole('alert')).toContainText(/looks back 30 days.*the calls that they limit will be blocked/);
  await button(page, 'Remove them anyway').click();
  await expect(status(page, 'Retention result')).toContainText('Removed 1 day');
  const zip = await download(page, 'Download (folder as zip)');

  const elsewhere = await (await browser.newContext()).newPage();
  await elsewhere.goto('./');
  await restoreJournal(elsewhere, { 'journal.zip': zip });
  await openTab(elsewhere, 'Policy');
  await textbox(elsewhere, 'Policy text').fill(`${LIMIT}\n# Moved`);
  const warning = /removed all but the last 19 days.*the calls that it limits are blocked/;
  await expect(elsewhere.getByRole('region', { name: 'Problems' })).toContainText(warning);
  await button(elsewhere, 'Save policy').click();
  await expect(elsewhere.getByRole('dialog')).toContainText(warning);
  await button(elsewhere, 'Save anyway').click();
  await expect(status(elsewhere, 'Policy status')).toHaveText(/^Saved/);
  await call(elsewhere, 'get_order', { order_id: 'o-1' });
  await expect(status(elsewhere, 'Call result')).toContainText('block');
  await elsewhere.close();
});
