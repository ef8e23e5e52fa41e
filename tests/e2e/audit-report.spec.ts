import { readFile, writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import axe from 'axe-core';
import { keyInName } from '../../src/core/signing/keys';
import { journal, run } from '../command';
import { part, rowsOf, withoutDate } from '../report-page';
import { chainLines, chainOf, draft, hashOf, POLICY, textOf } from '../small-journal';
import { openJournal, writeFolder } from './support/journal-files';
import { button, call, download, openTab, showMore, status, textbox } from './support/studio';

test.use({ timezoneId: 'Europe/Berlin' });

test('a period’s report is the command’s page, and its zip verifies on its own', async ({ page }, info) => {
  await page.goto('./');
  await call(page, 'get_order', { order_id: 'o-1' });
  await call(page, 'create_refund', { order_id: 'o-1', amount: 1250 });
  await call(page, 'create_refund', { order_id: '<script>document.title = "ran"</script>', amount: 99 });
  await openTab(page, 'Log');
  const saved = async (name, file) => {
    await writeFile(info.outputPath(file), await download(page, name));
    return info.outputPath(file);
  };

  await showMore(page);
  await button(page, 'Audit report').click();
  await expect(textbox(page, 'Amounts to total')).toHaveValue('amount');
  await textbox(page, 'From').fill('01/02/2026');
  await button(page, 'Make the report').click();
  await expect(textbox(page, 'From')).toHaveAccessibleDescription(/could be two dates/);
  await textbox(page, 'From').fill('2026-01-02');
  await button(page, 'Make the report').click();
  await expect(status(page, 'Report result')).toHaveText('The report covers 3 calls.');
  const file = await saved('Download the report', 'report.html');
  const period = await saved('Download the period (zip)', 'period.zip');
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const whole = await saved('Download (folder as zip)', 'whole.zip');

  const report = await readFile(file, 'utf8');
  expect(rowsOf(report, 'totals-1')).toEqual([['shop/create_refund enforced', '1,250 1 call', '–', '–', '99 1 call']]);
  expect(part(report, 2)).toMatch(/signed through #3 by an unconfirmed key/);
  expect(part(report, 3)).toContain('3 of 3 calls are decided the same again.');
  const flags = ['--home', whole, '--since', '2026-01-02', '--total', 'amount'];
  expect(withoutDate(run(['journal', 'report', ...flags], { env: { TZ: 'Europe/Berlin' } }).out)).toBe(
    withoutDate(report),
  );

  const key = await keyInName(/— (okay-guard\/key\/\S+)/.exec(report)[1]);
  expect(journal(period, '--verify', '--key', key.text)).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^The period is whole: 3 records/),
  });

  await page.goto(pathToFileURL(file).href);
  await expect(page).toHaveTitle('Audit report: From 2026-01-02 on');
  await expect(page.getByRole('img', { name: /^Calls by day/ })).toBeVisible();
  await page.evaluate(axe.source);
  for (const width of [1366, 390]) {
    await page.setViewportSize({ width, height: 680 });
    expect(await page.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id))).toEqual([]);
  }
});

test('an opened journal is reported on for one agent, and the zip says what else it holds', async ({ page }, info) => {
  const home = info.outputPath('home');
  // A call a day from 1 March, and every third by another agent.
  const drafts = Array.from({ length: 9 }, (_, at) => draft(at + 1, `2026-03-0${at + 1}T10:00:00.000Z`));
  for (const at of [2, 5, 8]) drafts[at].action.agent = 'night shift';
  const lines = chainLines(drafts);
  await writeFolder(`${home}/journal`, {
    '2026-03-01.jsonl': textOf(lines),
    'chain.json': JSON.stringify(chainOf(lines)),
    [`policies/${hashOf(POLICY)}.policy`]: POLICY,
  });
  await page.goto('./');
  await openJournal(page, home);
  await showMore(page);
  await button(page, 'Audit report').click();
  await textbox(page, 'From').fill('2 March 2026');
  await textbox(page, 'To').fill('2026-03-07');
  await page.getByRole('checkbox', { name: 'shop', exact: true }).check();
  await button(page, 'Make the report').click();
  await expect(status(page, 'Report result')).toHaveText('The report covers 4 calls.');
  await expect(page.getByRole('dialog')).toContainText(/6 records in full.*includes 2 of other agents.*no receipt/);
  await writeFile(info.outputPath('period.zip'), await download(page, 'Download the period (zip)'));
  expect(journal(info.outputPath('period.zip'), '--verify').out).toContain('is whole: 6 records, #2 to #7');
});
