import { expect, test } from '@playwright/test';
import { datedJournal } from '../dated-journal';
import { sampleRecord } from '../sample-records';
import { chosen, openJournal } from './support/journal-files';
import { seedLines } from './support/seed';
import { button, call, showMore, status } from './support/studio';

test.use({ timezoneId: 'America/New_York' });

const filter = (page) => page.getByRole('searchbox', { name: 'Filter', exact: true });
const count = (page) => status(page, 'Journal count');
const detail = (page, seq) => page.getByRole('region', { name: `Record #${seq}`, exact: true });
const row = (page, seq) => page.getByRole('row', { name: new RegExp(`^#? ?${seq} `) });
const facet = (page, name) => page.getByRole('checkbox', { name, exact: true });

/** A call an hour from 1 December 2026, 01:00 UTC. The last three are two approvals and an import with no time. */
const lines = Array.from({ length: 48 }, (_, index) => {
  const seq = index + 1;
  const action = { operation: 'lookup', via: 'relay', cwd: '/srv/app', labels: { ticket: `T-${seq % 2}` } };
  const approved = (name) => ({ decision: { effect: 'ask' }, person: { verdict: 'approved', name, ms: 900 } });
  const imported = { decision: { effect: 'block' }, imported: { format: 'openai-chat', file: 'a.json' } };
  const rest = { 46: approved('ana'), 47: approved('Ana'), 48: imported }[seq];
  return JSON.stringify(sampleRecord(seq, { action, outcome: { status: 'ok', answer: '{"paid": "2.50"}' }, ...rest }));
});

async function start(page, now = '2026-12-02T20:00Z') {
  await page.clock.setSystemTime(now);
  await page.goto('./#/log');
  await seedLines(page, lines);
  await expect(count(page)).toHaveText('48 calls');
}

test('a copied link shows the same calls, columns and section a week later in another zone', async ({
  page,
  browser,
}) => {
  await start(page);
  await filter(page).fill('via:relay label.ticket:T-1 since:yesterday until:yesterday');
  await expect(count(page)).toHaveText('12 of 48 calls');
  await button(page, 'Columns').click();
  await facet(page, 'answer.paid').check();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Columns')).toBeFocused();
  await row(page, 27).click();
  await expect(detail(page, 27)).toContainText(/Via\s*relay\s*Directory\s*\/srv\/app\s*Labels\s*ticket T-1/);
  await page.getByRole('radio', { name: 'Raw line' }).click();

  const other = await browser.newPage({ timezoneId: 'Asia/Tokyo', baseURL: page.url() });
  await start(other, '2026-12-09T20:00Z');
  await other.goto(page.url());
  await other.reload();
  await expect(count(other)).toHaveText('12 of 48 calls');
  await expect(status(other, 'Totals')).toHaveText('Total of answer.paid: 30 from 12 numbers');
  await expect(other.getByRole('radio', { name: 'Raw line' })).toBeChecked();
  await expect(detail(other, 27).locator('time')).toHaveText('Dec 1, 22:00:00');
  await expect(other.getByText('Times are in America/New_York')).toBeVisible();
  await button(other, 'Count from now').click();
  await expect(count(other)).toHaveText('0 of 48 calls');
  await other.close();
});

test('a link opens the record of its own journal, or none', async ({ page }) => {
  const file = { name: 'theirs.jsonl', mimeType: 'text/plain', buffer: Buffer.from(`${lines[0]}\n`) };
  const open = () => page.getByLabel('Open a journal', { exact: true }).setInputFiles(file);
  await page.goto('./');
  await call(page, 'get_order', { order_id: 'o-1' });
  await page.goto('./#/log');
  await open();
  await expect(page.getByText('Viewing theirs.jsonl')).toBeVisible();
  await page.getByRole('row', { name: /lookup/ }).click();
  await expect(detail(page, 1)).toContainText('lookup');

  await page.reload();
  await expect(page.getByText('This link is to record #1 of theirs.jsonl')).toBeVisible();
  await expect(count(page)).toHaveText('1 call');
  await expect(detail(page, 1)).toBeHidden();
  await open();
  await expect(detail(page, 1)).toContainText('lookup');

  await call(page, 'get_order', { order_id: 'o-2' });
  await status(page, 'Call result').getByRole('link', { name: '#2' }).click();
  await expect(detail(page, 2)).toContainText('o-2');
  await page.goBack();
  await page.goBack();
  await expect(detail(page, 1)).toContainText('lookup');
});

test('a section is chosen even if a notice moves it away in the middle of the click', async ({ page }) => {
  await start(page);
  await row(page, 47).click();
  await page.getByRole('radio', { name: 'Messages' }).hover();
  await page.mouse.down();
  await page.locator('.log-results').evaluate((notices) => (notices.style.minHeight = '40px'));
  await page.mouse.up();
  await expect(page.getByRole('radio', { name: 'Messages' })).toBeChecked();
});

test('facets, a typo and imports give plain figures, and the focus keeps its place', async ({ page }) => {
  await start(page);
  await expect(row(page, 48)).toContainText(/no time of its own\s*would block/);
  await facet(page, 'Ana 1').click();
  await expect(count(page)).toHaveText('1 of 48 calls');
  await filter(page).fill('decision:ask,block');
  await expect(facet(page, 'ask 2')).toBeChecked();
  await facet(page, 'block 1').click();
  await expect(filter(page)).toHaveValue('decision:ask');

  await filter(page).fill('decision:block since:soon');
  await expect(count(page)).toHaveText('1 of 48 calls');
  await expect(button(page, 'Matches (CSV)')).toBeDisabled();
  await filter(page).fill('nothing-like-this');
  await button(page, 'Clear the filter').click();
  await expect(filter(page)).toBeFocused();
  await facet(page, 'block 1').press('-');
  await expect(count(page)).toHaveText('47 of 48 calls');
  await expect(facet(page, 'allow 45')).toBeFocused();
  await showMore(page);
  for (const name of ['Import options', 'Keys and terms']) {
    await button(page, name).click();
    await page.getByRole('dialog', { name }).press('Escape');
    await expect(button(page, name)).toBeFocused();
  }
  await button(page, 'Import options').press('Escape');
  await expect(button(page, 'Import options')).toBeHidden();
  await expect(button(page, 'More')).toBeFocused();

  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByRole('grid').getByText('by Ana', { exact: true })).toBeInViewport({ ratio: 1 });
  await page.getByRole('row', { name: /by Ana/ }).click();
  await expect(detail(page, 47)).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  expect(await page.evaluate(() => document.activeElement.closest('.log'))).toBeNull();
  await button(page, 'Close the record').click();
  await expect(page.getByRole('grid', { name: 'Records' })).toBeFocused();
});

test('a link opens the record that it was made for, and never another journal’s of that number', async ({ page }) => {
  const { files } = await datedJournal(['2026-12-01', '2026-12-02']);
  await page.goto('./');
  for (const id of ['o-1', 'o-2']) await call(page, 'get_order', { order_id: id });
  await page.goto('./#/log?record=2');
  await expect(page).toHaveURL(/record=2&hash=[\da-f]{12}$/);
  const ownLink = page.url();

  await openJournal(page, files);
  await row(page, 2).click();
  await expect(page).toHaveURL(/journal=.*record=2&hash=/);
  const theirHash = /hash=(\w+)/.exec(page.url())[1];
  await page.goto('./#/log?record=2');
  await expect(page).toHaveURL(ownLink);
  await expect(detail(page, 2)).toContainText('o-2');

  // As it would be copied in the studio that made the opened journal.
  await page.goto(`./#/log?record=2&hash=${theirHash}`);
  await expect(page.getByText('This link is to record #2 of another journal.')).toBeVisible();
  await expect(detail(page, 2)).toHaveCount(0);
  await page.getByLabel('Open a journal').setInputFiles(chosen(files));
  await expect(detail(page, 2)).toBeVisible();
  await expect(page).toHaveURL(new RegExp(`journal=.*record=2&hash=${theirHash}`));

  await page.goto(`./#/log?record=2&hash=${theirHash}`);
  await button(page, 'Show this journal’s #2').click();
  await expect(page).toHaveURL(ownLink);
});

test('an opened journal’s record is not shown as this studio’s, which has none of that number', async ({ page }) => {
  await page.goto('./#/log');
  await openJournal(page, (await datedJournal(['2026-12-01', '2026-12-02'])).files);
  await page.goto('./#/log?record=2');
  await expect(count(page)).toHaveText('0 calls');
  await expect(detail(page, 2)).toContainText('This journal has no readable record #2');
});
