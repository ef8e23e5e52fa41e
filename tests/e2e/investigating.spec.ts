import { expect, test } from '@playwright/test';
import { sampleRecord } from '../sample-records';
import { hasShared, shared } from '../shared-files';
import { seedLines } from './support/seed';
import { button, download, importCalls, status } from './support/studio';

test.use({ timezoneId: 'America/New_York' });

const filter = (page) => page.getByRole('searchbox', { name: 'Filter', exact: true });
const count = (page) => status(page, 'Journal count');
const grid = (page) => page.getByRole('grid', { name: 'Records' });
const row = (page, seq) => page.getByRole('row', { name: new RegExp(`^${seq} `) });
const detail = (page, seq) => page.getByRole('region', { name: `Record #${seq}`, exact: true });

/** A call an hour from 1 December 2026, 01:00 UTC. Every tenth is a blocked refund of its number in cents. */
const lines = Array.from({ length: 3500 }, (_, index) => {
  const seq = index + 1;
  const action = { run: `run-${Math.ceil(seq / 5)}`, arguments: { order_id: `o-${seq % 7}` } };
  if (seq % 10 !== 0) return JSON.stringify(sampleRecord(seq, { action }));
  Object.assign(action, { operation: 'create_refund', arguments: { amount: seq / 100, reason: 'Zoë’s "gift"' } });
  const decision = { effect: 'block', rule: { line: 2, text: 'block create_refund' } };
  return JSON.stringify(sampleRecord(seq, { action, decision, outcome: { status: 'not-sent' } }));
});

test('on the airline file, filters give their counts and survive a reload with the open record', async ({ page }) => {
  test.skip(!hasShared);
  await page.goto('./');
  await importCalls(page, shared('data/tau-bench-airline/gpt-4o-airline.json'));
  await expect(count(page)).toHaveText('1,164 calls');
  await filter(page).fill('operation:cancel_reservation');
  await expect(count(page)).toHaveText('69 of 1,164 calls');
  await filter(page).fill('operation:send_certificate amount:>100');
  await expect(count(page)).toHaveText('2 of 1,164 calls');
  await expect(page.getByRole('row')).toHaveCount(3);
  await page.getByRole('row').nth(1).click();

  await page.reload();
  await expect(filter(page)).toHaveValue('operation:send_certificate amount:>100');
  await expect(count(page)).toHaveText('2 of 1,164 calls');
  await expect(page.getByRole('region', { name: /^Record #/ })).toContainText('observed, not enforced');
  await expect(page.getByRole('row').nth(1)).toHaveAttribute('aria-selected', 'true');
});

test('a slow search can be cancelled and taken up again, and gives no count until it ends', async ({ page }) => {
  await page.goto('./#/log');
  // Segments this large go to workers, which are then kept from starting.
  const padded = lines.map((line) => line.replace('"arguments":{', `$&"pad":"${'x'.repeat(3000)}",`));
  await seedLines(page, padded);
  await expect(count(page)).toHaveText('3,500 calls');
  await page.route(/query\.worker/, () => undefined);
  await filter(page).fill('gift');
  await expect(count(page)).toHaveText('0 found so far');
  await button(page, 'Cancel').click();
  await expect(count(page)).toHaveText('Stopped with 0 found');
  await page.unroute(/query\.worker/);
  await button(page, 'Search the rest').click();
  await expect(count(page)).toHaveText('350 of 3,500 calls');
});

test.describe('in a journal of several segments', () => {
  test.beforeEach(async ({ page }) => {
    await page.clock.setSystemTime('2027-05-01');
    await page.goto('./#/log');
    await seedLines(page, lines);
    await expect(count(page)).toHaveText('3,500 calls');
  });

  test('typing suggests values, a bad term is left out, and Back undoes a click', async ({ page }) => {
    await page.keyboard.press('/');
    await page.keyboard.type('decision:b');
    await expect(page.getByRole('option')).toHaveText([/^decision:block\s*350$/]);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(count(page)).toHaveText('350 of 3,500 calls');

    await filter(page).fill('decision:block since:soon');
    await expect(page.getByText('“soon” is not a time')).toBeVisible();
    await expect(page.locator('.filter-underlines u')).toHaveText('since:soon');
    await expect(count(page)).toHaveText('350 of 3,500 calls');

    await filter(page).fill('order_id:o-');
    await expect(page.getByRole('option', { name: 'order_id:o-3 450' })).toBeVisible();
    await filter(page).fill('decison:block');
    await expect(page.getByText('Did you mean decision?')).toBeVisible();
    await button(page, 'Clear the filter').click();

    await page.getByRole('checkbox', { name: 'get_order 3,150' }).click();
    await expect(filter(page)).toHaveValue('operation:get_order');
    await expect(count(page)).toHaveText('3,150 of 3,500 calls');
    await page.goBack();
    await expect(count(page)).toHaveText('3,500 calls');
  });

  test('a facet keeps its other values after a tick, counted under the rest of the filter', async ({ page }) => {
    const facet = (name) => page.getByRole('checkbox', { name, exact: true });
    await filter(page).fill('seq:<=100 shop');
    await facet('get_order 90').click();
    await expect(count(page)).toHaveText('90 of 3,500 calls');
    await expect(facet('block 10')).toBeHidden();
    await facet('create_refund 10').click();
    await expect(count(page)).toHaveText('100 of 3,500 calls');
    await expect(facet('get_order 90')).toBeChecked();
    await expect(facet('block 10')).toBeVisible();
  });

  test('a text search has an exact total, and its matches download as they are stored', async ({ page }) => {
    await filter(page).fill('"ZOË’s \\"gift" amount:>10');
    await expect(count(page)).toHaveText('250 of 3,500 calls');
    await button(page, 'Columns').click();
    await page.getByRole('checkbox', { name: 'amount', exact: true }).check();
    await page.keyboard.press('Escape');
    await expect(status(page, 'Totals')).toHaveText('Total of amount: 5,637.5 from 250 numbers');

    const matches = lines.filter((_, index) => index >= 1000 && index % 10 === 9);
    expect(String(await download(page, 'Matches (JSON lines)'))).toBe(`${matches.join('\n')}\n`);
    const csv = String(await download(page, 'Matches (CSV)'));
    expect(csv.trimEnd().split('\r\n')).toHaveLength(251);
  });

  test('the histogram narrows the time, by dragging and by keys, in the user’s zone', async ({ page }) => {
    await expect(row(page, 3500).locator('time')).toHaveText('Apr 25, 16:00:00');
    await filter(page).fill('since:2026-12-02 until:2026-12-04');
    await expect(count(page)).toHaveText('72 of 3,500 calls');
    await expect(page.getByRole('row').nth(1).locator('time')).toHaveText('Dec 4, 2026, 23:00');
    const histogram = page.getByRole('slider', { name: 'Histogram' });
    await expect(histogram).toHaveAttribute('aria-valuemax', '72');
    const { x, y, width } = await histogram.boundingBox();
    await page.mouse.move(x + (width * 24.5) / 72, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + (width * 47.5) / 72, y + 10);
    await page.mouse.up();
    await page.mouse.move(0, 0);
    await expect(filter(page)).toHaveValue('since:2026-12-03 until:2026-12-03');
    await expect(count(page)).toHaveText('24 of 3,500 calls');

    await expect(histogram).toHaveAttribute('aria-valuemax', '47');
    for (const key of ['Home', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Enter']) await histogram.press(key);
    await expect(filter(page)).toHaveValue('since:2026-12-03 until:2026-12-03T01:29');
    await expect(count(page)).toHaveText('2 of 3,500 calls');
  });

  test('keys reach any row, and the pane keeps its section as the selection moves', async ({ page }) => {
    await expect(row(page, 3500)).toBeVisible();
    expect(await page.getByRole('row').count()).toBeLessThan(60);
    for (const key of ['j', 'ArrowDown', 'j', 'k', 'Enter']) await page.keyboard.press(key);
    await detail(page, 3499).getByRole('radio', { name: 'Raw line' }).click();
    await page.keyboard.press('j');
    await expect(detail(page, 3498)).toContainText(lines[3497]);
    await page.keyboard.press('End');
    await expect(row(page, 1)).toBeInViewport({ ratio: 0.9 });
    await expect(detail(page, 1)).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(detail(page, 1)).toBeHidden();
    await expect(grid(page)).toBeFocused();
    await page.keyboard.press('Escape');
    await grid(page).evaluate((table) => table.scrollTo(0, table.rows[0].offsetHeight * 1000));
    await expect(row(page, 2500)).toBeInViewport();
    await page.keyboard.press('j');
    await expect(row(page, 2500)).toHaveAttribute('aria-selected', 'true');
    await page.keyboard.press('?');
    await expect(page.getByRole('dialog', { name: 'Keys and terms' })).toBeVisible();
  });

  test('the table fits a laptop with a record open, and a phone, where every row can be reached', async ({ page }) => {
    const sideways = () => grid(page).evaluate((table) => table.scrollWidth - table.clientWidth);
    await page.setViewportSize({ width: 1100, height: 700 });
    await row(page, 3500).click();
    await expect(page.getByRole('columnheader')).toHaveText(['#', 'Decision', 'Operation', 'Arguments', 'Outcome']);
    expect(await sideways()).toBe(0);
    await page.keyboard.press('Escape');
    await page.setViewportSize({ width: 390, height: 800 });
    await expect(page.getByRole('row').nth(1).locator('time')).toBeInViewport({ ratio: 1 });
    await expect.poll(sideways).toBe(0);
    await page.keyboard.press('End');
    await expect(page.getByRole('row', { selected: true })).toHaveText(/^1\D/);
    await expect(page.getByRole('row', { selected: true })).toBeInViewport({ ratio: 0.9 });
  });

  test('a record leads to its run, its rule, its policy and the calls that share a value', async ({ page }) => {
    await page.goto('./#/log?record=1230');
    await expect(row(page, 1230)).toBeInViewport();
    const pane = detail(page, 1230);
    for (const [target, text, found] of [
      [pane.getByRole('link', { name: 'Same run' }), 'run:run-246', '5'],
      [pane.getByRole('link', { name: 'Same rule' }), 'rule:="block create_refund"', '350'],
      [pane.getByRole('link', { name: 'support@ec62a3ed' }), 'policy:support@ec62a3ed', '3,500'],
      [button(pane, '12.3'), 'amount:12.3', '1'],
    ]) {
      await target.click();
      await expect(filter(page)).toHaveValue(text);
      await expect(count(page)).toHaveText(`${found} of 3,500 calls`);
    }
    await pane.getByRole('radio', { name: 'Run', exact: true }).click();
    await expect(pane.getByRole('listitem')).toHaveText([/#1226/, /#1227/, /#1228/, /#1229/, /#1230/]);
    await page.goto('./#/log?record=9999');
    await expect(detail(page, 9999)).toContainText('no readable record #9999');
  });
});

test('damaged records and unruly text neither break the view nor widen the page', async ({ page }) => {
  const deep = `${'['.repeat(5000)}${']'.repeat(5000)}`;
  const unruly = { note: 'x'.repeat(200_000), to: 'pay\u202Eevil', html: '<img src=x>', deep: 'DEEP' };
  await page.goto('./#/log');
  await seedLines(page, [
    JSON.stringify(sampleRecord(1, { action: { operation: 'w'.repeat(5000), arguments: unruly } })).replace(
      '"DEEP"',
      deep,
    ),
    '{"torn',
    JSON.stringify(
      sampleRecord(2, { person: { verdict: {}, ms: 'x' }, decision: { tried: [null], proofs: 7 }, masked: 1 }),
    ),
    lines[2],
  ]);
  await expect(count(page)).toHaveText('3 calls');
  await expect(page.getByText('Not listed: 1 line that cannot be read')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Messages' })).toContainText('#3');
  await page.getByRole('row', { name: '#2 is damaged' }).click();
  await expect(detail(page, 2)).toContainText('"proofs":7');
  await row(page, 1).click();
  await expect(detail(page, 1)).toContainText('payU+202Eevil');
  await expect(detail(page, 1)).toContainText('<img src=x>');
  for (const width of [1440, 390]) {
    await page.setViewportSize({ width, height: 800 });
    for (const name of ['Messages', 'Run', 'Policy text', 'Raw line', 'Why']) {
      await page.getByRole('radio', { name, exact: true }).click();
      for (const part of [page.getByRole('tabpanel'), page.locator('.detail-body')]) {
        expect(await part.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
      }
    }
  }
});
