import { expect, test } from '@playwright/test';
import { sampleRecord } from '../sample-records';
import { seedLines } from './support/seed';
import { button, openTab, status } from './support/studio';

test.use({ viewport: { width: 1366, height: 680 } });

const PROJECT = '/Users/dev/workspace/clients/shop';
const DEEP = `${'packages/storefront/'.repeat(6)}cart.ts`;
const APPROVER = 'Alexandra Fernández';
const coding = (operation, args) => ({ agent: 'claude-code', cwd: PROJECT, operation, arguments: args });
const ASK = { effect: 'ask', because: 'Others will see it', rule: { line: 2, text: 'ask Bash when runs "git push"' } };

const records = [
  ...Array.from({ length: 30 }, (_, at) => ({ action: { arguments: { order_id: `o-${at}` } } })),
  { action: coding('Edit', { file_path: `${PROJECT}/${DEEP}`, old_string: 'let a', new_string: 'const a' }) },
  {
    action: { ...coding('Bash', { command: 'git push origin main' }), requests: ['Ship the cart fix'] },
    decision: ASK,
    person: { verdict: 'approved', name: APPROVER, ms: 4000 },
    outcome: { status: 'error', answer: 'rejected: fetch first' },
  },
].map((record, at) => JSON.stringify(sampleRecord(at + 1, record)));

const filter = (page) => page.getByRole('searchbox', { name: 'Filter', exact: true });
const count = (page) => status(page, 'Journal count');
const grid = (page) => page.getByRole('grid', { name: 'Records' });
const isUncut = (text) =>
  text.evaluate((element) => {
    const [{ right }, cell] = [element.getBoundingClientRect(), element.closest('td').getBoundingClientRect()];
    return right <= cell.right && element.scrollWidth <= Math.max(element.clientWidth, 0) + 1;
  });

test.beforeEach(async ({ page }) => {
  await page.goto('./');
  await seedLines(page, records);
  await openTab(page, 'Log');
  await expect(count(page)).toHaveText('32 calls');
});

test('a small laptop shows one row of actions and 15 calls that can be read', async ({ page }) => {
  await expect(page.locator('.log-toolbar .button:visible')).toHaveText([
    'Check the chain',
    'Download (JSON lines)',
    'Download (CSV)',
    'Import calls',
    'More',
  ]);
  await expect(grid(page).getByRole('row').nth(15)).toBeInViewport({ ratio: 1 });
  await expect(grid(page).getByText('git push origin main', { exact: true })).toBeVisible();
  await expect(grid(page).getByRole('gridcell', { name: /^packages.*cart\.ts$/ })).toHaveText(DEEP);
  expect(await isUncut(grid(page).getByText('/cart.ts', { exact: true }))).toBe(true);
  expect(await isUncut(grid(page).getByText(`by ${APPROVER}`))).toBe(true);

  await filter(page).fill('agent:shop');
  await expect(count(page)).toHaveText('30 of 32 calls');
  await expect(page.getByRole('columnheader', { name: 'Verdict' })).toHaveCount(0);
});

test('a record leads with what happened, and its rule is one step away', async ({ page }) => {
  await grid(page).getByRole('row').nth(1).click();
  const record = page.getByRole('region', { name: 'Record #32' });
  const story = record.getByRole('list', { name: 'What happened' });
  await expect(record.getByText('Ran git push origin main')).toBeInViewport();
  await expect(story).toContainText(/Held for a person.*Others will see it.*Fernández approved it.*fetch first/);
  await expect(story).not.toContainText('ask Bash');
  await expect(story).toBeInViewport({ ratio: 1 });
  await button(page, 'See the rule').click();
  await expect(record.getByText(`by line 2: ${ASK.rule.text}`)).toBeInViewport();
});

test('a likely slip in the filter is marked, and mended with a click', async ({ page }) => {
  for (const [slip, hint, calls] of [
    ['-outcom:error', 'Did you mean outcome?', 31],
    ['order_id:o-12 order_id:o-13', 'write order_id:o-12,o-13', 2],
    ['approver:alexandra', `Did you mean approver:"${APPROVER}"?`, 1],
  ]) {
    await filter(page).fill(slip);
    await filter(page).blur();
    await expect(page.getByText(hint)).toBeVisible();
    await button(page, 'Use that').click();
    await expect(count(page)).toHaveText(`${calls} of 32 calls`);
  }
  await filter(page).fill('not outcome:error');
  await expect(filter(page)).toHaveAccessibleDescription(/write -outcome:error/);
});

test('the filter completes projects, commands, paths and effects, and finds requests', async ({ page }) => {
  for (const [typed, term, calls] of [
    ['project:sh', 'project:shop', 2],
    ['runs:pus', 'runs:"git push"', 1],
    ['writes:packages/**', 'writes:"packages/**"', 1],
    ['does:branch', 'does:"publish a branch"', 1],
  ]) {
    await filter(page).fill(typed);
    await page.getByRole('option').filter({ hasText: term }).click();
    await expect(filter(page)).toHaveValue(`${term} `);
    await expect(count(page)).toHaveText(`${calls} of 32 calls`);
  }
  await button(page, 'Count only what is sure').click();
  await expect(filter(page)).toHaveValue('surely does:"publish a branch" ');
  await filter(page).fill('request:cart');
  await expect(grid(page).getByRole('row')).toHaveText([/Operation/, /git push/]);
});

test('Storage says when Safari deletes the journal', async ({ page }) => {
  await openTab(page, 'Settings');
  await expect(page.getByText(/Safari deletes a site’s data after seven days/)).toBeVisible();
});
