// Slips that used to save green, and ways of losing a draft.
import { expect, test } from '@playwright/test';
import { button, importCalls, openTab, savePolicy, status, textbox } from './support/studio.ts';

const editor = (page) => textbox(page, 'Policy text');
const standing = (page) => status(page, 'Policy status');
const fileOf = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const CALLS = fileOf(
  'clinic.json',
  JSON.stringify([
    {
      role: 'assistant',
      tool_calls: [{ id: 'c', type: 'function', function: { name: 'get_appt', arguments: '{"id":1}' } }],
    },
    { role: 'tool', tool_call_id: 'c', content: '{"status":"booked"}' },
  ]),
);

test.beforeEach(async ({ page }) => {
  await page.goto('/#/policy');
  await expect(standing(page)).toHaveText(/^Saved\. shop-support/);
});

test('Enter takes a suggestion only after a move to it', async ({ page }) => {
  const suggestion = page.getByRole('option', { name: /^create_refund/ });
  await editor(page).fill('');
  await page.keyboard.type('block refund');
  await expect(suggestion).toBeVisible();
  // The editor ignores keys for a list that has only just opened.
  await page.waitForTimeout(200);
  await page.keyboard.press('Enter');
  await page.keyboard.type('ask refund');
  await expect(suggestion).toBeVisible();
  await page.waitForTimeout(200);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(editor(page).locator('.cm-line')).toHaveText(['block refund', 'ask create_refund']);
});

test("an answer's member and an agent are held against the journal, and mended", async ({ page }) => {
  await savePolicy(page, 'allow *');
  await importCalls(page, CALLS);
  await openTab(page, 'Policy');
  await editor(page).fill(
    'for importd\nlet appt = answer(get_appt in this run)\nblock cancel when appt.staus = "done"',
  );
  await button(page, 'Change to status').click();
  await expect(button(page, 'Change to status')).toBeHidden();
  await button(page, 'Change to imported').click();
  await expect(editor(page)).toHaveText(/^for imported.*appt\.status = "done"$/);
  await expect(page.getByRole('region', { name: 'Problems' })).toBeHidden();
});

test('a draft outlasts Open a policy and Go back to this version, also after typing and a reload', async ({ page }) => {
  await editor(page).fill('ask first');
  await page.getByLabel('Open a policy').setInputFiles(fileOf('other.txt', 'ask opened'));
  await expect(standing(page)).toContainText('Your earlier draft is kept');
  await editor(page).fill('ask second');
  await button(page, 'Versions').click();
  await page.getByRole('button', { name: /^Version 1/ }).click();
  await button(page, 'Go back to this version').click();
  await editor(page).fill('ask third');
  await page.reload();
  await page.getByText('This browser holds 2 other drafts').click();
  await page
    .getByRole('listitem')
    .filter({ hasText: 'ask first' })
    .getByRole('button', { name: 'Open this draft' })
    .click();
  await expect(editor(page)).toHaveText('ask first');
  await expect(page.getByRole('list', { name: 'Other drafts' })).toContainText('ask second');
});

test('Save the policy and import asks first if a test fails', async ({ page }) => {
  await openTab(page, 'Log');
  await page.getByLabel('Preview calls', { exact: true }).setInputFiles(CALLS);
  await textbox(page, 'Policy for this import').fill('policy loose\nallow *\nexpect block cancel');
  await button(page, 'Preview again').click();
  await button(page, 'Save the policy and import').click();
  await expect(page.getByRole('dialog', { name: 'Put this policy in force?' })).toContainText('This test fails');
  await button(page, 'Keep editing').click();
  await expect(page.getByText('In force:')).toContainText('shop-support');
  await button(page, 'Save the policy and import').click();
  await button(page, 'Save anyway').click();
  await expect(status(page, 'Import result')).toHaveText(/^Imported 1 call/);
  await expect(page.getByText('In force:')).toContainText('loose');
});

test('a policy that was edited by hand can shed the sample’s name at one press', async ({ page }) => {
  await expect(button(page, 'Rename to my-agents')).toBeHidden();
  await savePolicy(page, 'policy shop-support\nallow get_appt');
  await button(page, 'Rename to my-agents').click();
  await expect(standing(page)).toHaveText(/^Saved\. my-agents/);
  await expect(button(page, 'Rename to my-agents')).toBeHidden();
});

test('a mistyped member of an answer is pointed out in the Log’s filter and in that of Tests', async ({ page }) => {
  await importCalls(page, CALLS);
  await page.getByRole('searchbox').fill('label.ticket:1 ');
  await page.getByRole('searchbox').blur();
  await expect(page.getByText('label.ticket was not seen in this journal.')).toBeVisible();
  await page.getByRole('searchbox').fill('answer.staus:booked ');
  await page.getByRole('searchbox').blur();
  await button(page, 'Use that').click();
  await expect(page.getByRole('searchbox')).toHaveValue(/^answer.status:booked/);

  await openTab(page, 'Tests');
  await textbox(page, 'Only these calls').fill('-answer.staus:booked');
  await button(page, 'Replay the journal').click();
  await expect(page.getByRole('alert').filter({ hasText: 'Did you mean answer.status?' })).toBeVisible();
  await button(page, 'Use that').click();
  await expect(status(page, 'Replay result')).toContainText('match -answer.status:booked');
});
