import { expect, test } from '@playwright/test';
import axe from 'axe-core';
import { addWebhook } from './support/connections';
import { button, checkChain, openTab, status, textbox } from './support/studio';

const TABS = ['Agent', 'Policy', 'Log', 'Tests', 'Settings'];

/** Axe's violations in both themes, and anything that makes the page scroll sideways. */
async function faults(page) {
  const found = [];
  await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run());
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}: ${id}: ${html}`)));
  }
  const overflow = await page.locator('.shell-panel').evaluate((panel) => panel.scrollWidth - panel.clientWidth);
  return overflow > 0 ? [...found, `${overflow} px too wide`] : found;
}

async function expectEveryTabSound(page) {
  for (const tab of TABS) {
    await openTab(page, tab);
    await expect(page.getByRole('tabpanel', { name: tab }).getByRole('button').first()).toBeVisible();
    expect.soft(await faults(page), tab).toEqual([]);
  }
}

for (const width of [390, 1440]) {
  test(`axe finds no violation on any tab at ${width} px, empty or full, in either theme`, async ({ page }) => {
    test.slow();
    await page.setViewportSize({ width, height: 900 });
    await page.goto('./');
    await expectEveryTabSound(page);

    await addWebhook(page, 'ops', 'http://127.0.0.1:4751/never-used');
    await openTab(page, 'Agent');
    await button(page, 'Run the sample agent').click();
    await expect(button(page, 'Approve')).toBeVisible();
    await openTab(page, 'Policy');
    await textbox(page, 'Policy text').fill('ask create_refund\nallow *\nallow get_order\nexpect block get_order');
    await button(page, 'Save policy').click();
    await openTab(page, 'Tests');
    await button(page, 'Replay the journal').click();
    await expect(status(page, 'Replay result')).toContainText('4 of 7 calls would change');
    await checkChain(page);
    await expectEveryTabSound(page);

    await page.goto('./#/log?record=4');
    await expect(page.getByRole('region', { name: 'Record #4' })).toBeVisible();
    expect(await faults(page)).toEqual([]);
  });
}

test('the main journey can be made by keyboard alone', async ({ page }) => {
  const { keyboard } = page;
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 80; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press('Tab');
    }
    throw new Error(`Tab never reaches ${target}`);
  };
  const press = async (name) => {
    await tabTo(button(page, name));
    await keyboard.press('Enter');
  };
  const nextTab = async (name) => {
    await tabTo(page.getByRole('tablist', { name: 'Studio' }).getByRole('tab', { selected: true }));
    await keyboard.press('ArrowRight');
    await expect(page.getByRole('tabpanel', { name })).toBeVisible();
  };

  await page.goto('./');
  await press('Run the sample agent');
  await press('Change the arguments');
  await keyboard.press('ControlOrMeta+a');
  await keyboard.insertText('{"order_id": "o-12", "amount": 100}');
  await press('Approve');

  await nextTab('Policy');
  await tabTo(textbox(page, 'Policy text'));
  await keyboard.press('ControlOrMeta+a');
  await keyboard.insertText('allow *');
  await press('Save policy');
  await expect(status(page, 'Policy status')).toHaveText(/^Saved/);

  await nextTab('Log');
  await press('Check the chain');
  await expect(status(page, 'Chain check')).toHaveText(/^The journal is whole/);
  await Promise.all([page.waitForEvent('download'), press('Download (CSV)')]);
  await keyboard.press('/');
  await keyboard.insertText('verdict:approved ');
  await expect(status(page, 'Journal count')).toHaveText('1 of 8 calls');
  await tabTo(page.getByRole('grid', { name: 'Records' }));
  await keyboard.press('j');
  await keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Record #8' })).toBeVisible();

  await nextTab('Tests');
  await press('Replay the journal');
  await expect(status(page, 'Replay result')).toContainText('3 of 8 calls would change');

  await nextTab('Settings');
  await tabTo(textbox(page, 'Webhook name'));
  await keyboard.insertText('ops');
  await tabTo(textbox(page, 'Webhook URL'));
  await keyboard.insertText('http://127.0.0.1:4751/never-used');
  await press('Add webhook');
  await expect(status(page, 'Webhook status')).toContainText('Added ops');
});
