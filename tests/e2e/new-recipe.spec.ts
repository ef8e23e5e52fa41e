import { expect, test } from '@playwright/test';
import { PREVIOUS_CODING_POLICY } from '../../src/policy/recipes/previous-coding';
import { button, openTab, savePolicy, startCall, status } from './support/studio';

test('someone with the previous coding recipe is offered the new one, with its changes and its replay', async ({
  page,
}) => {
  await page.goto('./');
  await savePolicy(page, `allow get_order\n${PREVIOUS_CODING_POLICY}`);
  await startCall(page, 'get_order', { order_id: 'o-1' });
  await expect(status(page, 'Call result')).toContainText('#1');

  await page.getByRole('link', { name: 'See what changes' }).click();
  await button(page, 'Review the new recipe').click();
  const offer = page.getByRole('region', { name: 'The new coding recipe' });
  await expect(offer).toContainText('0 of 1 call would change.');
  await expect(offer.getByLabel('Changes', { exact: true })).toContainText('keep requests');

  await button(page, 'Save policy').click();
  await expect(offer).toBeHidden();
  await openTab(page, 'Agent');
  await expect(page.getByRole('link', { name: 'See what changes' })).toBeHidden();
});
