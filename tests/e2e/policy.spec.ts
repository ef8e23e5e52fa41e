import { expect, test } from '@playwright/test';
import { button, download, openTab, savePolicy, status, textbox } from './support/studio.ts';

const editor = (page) => textbox(page, 'Policy text');
const standing = (page) => status(page, 'Policy status');
/** The page holds only the visible lines. */
const wholeText = async (page) => (await download(page, 'Download this text')).toString();

test.beforeEach(async ({ page }) => {
  await page.goto('/#/policy');
  await expect(standing(page)).toHaveText(/^Saved\. shop-support/);
});

test('saves exactly the text that was entered, however long', async ({ page }) => {
  const long = (name) =>
    Array.from({ length: 1500 }, (_, n) => `allow ${name}_${n} when (a in [${n}])\n    and b = "é {"`).join('\n');
  for (const text of [long('a'), long('b'), 'allow *', '\n\nask *\n\n', '', long('c'), long('c'), 'block *\n']) {
    await savePolicy(page, text);
    expect(await wholeText(page)).toBe(text);
  }
  await page.reload();
  await expect(standing(page)).toHaveText(/^Saved/);
  expect(await wholeText(page)).toBe('block *\n');
});

test('never puts an error in force, and offers its fix', async ({ page }) => {
  await editor(page).fill('policy typo\nallow pay when amount => 5');
  await button(page, 'Save policy').click();
  await expect(standing(page)).toHaveText(/^Line 2, column 23: .*>=.*Not saved/);
  await expect(page.getByText('In force:')).toContainText('shop-support');

  await button(page, 'Change to >=').click();
  await expect(standing(page)).toHaveText(/^Unsaved draft/);
  await page.keyboard.press('ControlOrMeta+s');
  await expect(standing(page)).toHaveText(/^Saved\. typo/);
  expect(await wholeText(page)).toBe('policy typo\nallow pay when amount >= 5');
});
