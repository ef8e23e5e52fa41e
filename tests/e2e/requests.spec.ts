import { expect } from '@playwright/test';
import { test } from './support/relay';
import { download, savePolicy, status } from './support/studio';

const WORDS = 'Yes, <b>cancel</b> my flight.\nI am **sure**: https://example.com';

test("a record's detail and its receipt show the request that led to the call, as text", async ({ page, relay }) => {
  await savePolicy(page, 'keep requests\nallow *');
  for (const [id, requests, answer] of [
    ['look', ['Hello', WORDS], 'Found'],
    ['cancel', undefined, 'Error: too late'],
  ]) {
    await relay.post('/v1/calls', { id, agent: 'desk', service: 'airline', operation: id, run: 'r', requests });
    await relay.post(`/v1/calls/${id}/outcome`, { status: 'ok', answer });
  }
  await page.goto(`${relay.url}/#/log?record=2`);
  const detail = (seq) => page.getByRole('region', { name: `Record #${seq}` });
  await expect(detail(2).getByRole('blockquote')).toHaveText([WORDS]);
  await expect(detail(2)).toContainText('This reads as an error');
  await detail(2).getByRole('link', { name: '#1', exact: true }).click();
  await expect(detail(1).getByRole('blockquote')).toHaveText(['Hello', WORDS]);
  await expect(detail(1).locator('blockquote b, blockquote a')).toHaveCount(0);

  const buffer = await download(page, 'Download a receipt');
  await page.getByLabel('Check a receipt').setInputFiles({ name: 'r.tlog-proof', mimeType: 'text/plain', buffer });
  await expect(status(page, 'Receipt check')).toContainText(`The user wrote Hello The user wrote ${WORDS}`);
});
