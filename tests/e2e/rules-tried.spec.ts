import { expect, test } from '@playwright/test';
import { call, downloadRecords, savePolicy } from './support/studio';

test('rules for other operations share one entry in the record, and are each shown in the Log', async ({ page }) => {
  await page.goto('./');
  await savePolicy(
    page,
    'allow first\n# A note\nask second\nblock third\nblock get_order when order_id in ["a", "b"]\nallow *',
  );
  await call(page, 'get_order', { order_id: 'o-1' });
  const [{ decision }] = await downloadRecords(page);
  expect(decision.tried).toEqual([
    { line: 1, through: 4, why: 'not for get_order' },
    { line: 5, why: `order_id = "o-1", not in the rule's list` },
  ]);
  await page.goto('./#/log?record=1');
  await expect(page.locator('.tried > li')).toHaveText([
    /^Line 1\s*allow first\s*not for get_order/,
    /^Line 3\s*ask second\s*not for get_order/,
    /^Line 4\s*block third\s*not for get_order/,
    /^Line 5\s*block get_order when/,
  ]);
});
