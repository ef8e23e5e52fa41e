import { expect } from '@playwright/test';
import axe from 'axe-core';
import { test } from './support/connections';
import { nameFaults } from './support/names';
import { button, status, textbox } from './support/studio';
import { LEGS } from './support/tour';

// A theme changes only colours, so the wide screen's second theme needs only the rules on colour.
const COLOUR = { runOnly: ['color-contrast', 'link-in-text-block'] };
const LOOKS = [
  [390, 'dark', {}],
  [1440, 'dark', COLOUR],
  [1440, 'light', {}],
];

/** Axe's violations, and anything that makes the page scroll sideways. */
async function faults(page) {
  const found = [];
  await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
  for (const [width, colorScheme, options] of LOOKS) {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    const seen = await page.evaluate(async (options) => {
      await new Promise(requestAnimationFrame);
      const { violations } = await window.axe.run({ ...options, resultTypes: ['violations'] });
      const panel = document.querySelector('.shell-panel');
      return [
        ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ...(panel.scrollWidth > panel.clientWidth ? ['too wide'] : []),
      ];
    }, options);
    found.push(...seen.map((fault) => `${width} px, ${colorScheme}: ${fault}`));
  }
  return found;
}

for (const [name, leg] of Object.entries(LEGS)) {
  test(`axe finds no violation, and each fixed name finds one element, with ${name}`, async ({ page, serve }) => {
    test.slow();
    const visit = async (state) => {
      // A modal dialog takes all that is behind it out of the accessibility tree.
      const covered = await page.locator('header[aria-hidden]').count();
      expect.soft([...(covered ? [] : await nameFaults(page)), ...(await faults(page))], state).toEqual([]);
    };
    await leg({ page, serve, visit });
  });
}

test('the main journey can be made by keyboard alone', async ({ page }) => {
  const { keyboard } = page;
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    await expect(target).toBeEnabled();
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
