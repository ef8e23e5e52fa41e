import { expect, test } from '@playwright/test';
import { stored } from './support/journal-files';
import { button, openTab, savePolicy, startCall, status, textbox } from './support/studio';

test('a policy version has the name and reason shown when it was saved, and never an approver’s', async ({ page }) => {
  await page.goto('./');
  await savePolicy(page, 'ask *');
  await startCall(page, 'get_order', { order_id: 'o-1' });
  await textbox(page, 'Your name').fill('Ana');
  await button(page, 'Approve').click();
  await expect(status(page, 'Call result')).toContainText('#1');
  await savePolicy(page, 'allow *');

  await openTab(page, 'Policy');
  await textbox(page, 'Saved by').fill('Bo');
  await textbox(page, 'Reason for the change').fill('Refunds are paused');
  await savePolicy(page, 'block create_refund\nallow *');
  await expect(textbox(page, 'Reason for the change')).toHaveValue('');
  await button(page, 'Versions').click();
  await expect(page.getByRole('region', { name: 'Versions' })).toContainText('put in force by BoRefunds are paused');
  expect((await stored(page, 'versions')).slice(2).map(({ by, reason }) => [by, reason])).toEqual([
    [undefined, undefined],
    ['Bo', 'Refunds are paused'],
  ]);
});
