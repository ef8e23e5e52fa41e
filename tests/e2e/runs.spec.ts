// The Runs view and a run's page.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { sampleRecord } from '../sample-records';
import { hasShared, shared } from '../shared-files';
import { seedLines } from './support/seed';
import { button, importCalls, savePolicy, status } from './support/studio';

const part = (page, name) => page.getByRole('region', { name, exact: true });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const runs = (page) => page.getByRole('table', { name: 'Runs' }).getByRole('link');

test('each run of the airline file that made a call is listed, and a cancellation shows what the customer wrote', async ({
  page,
}) => {
  test.skip(!hasShared);
  const file = shared('data/tau-bench-airline/gpt-4o-airline.json');
  const all = JSON.parse(readFileSync(file, 'utf8')).map(({ traj }) => traj);
  const making = (name) => (message) => message.tool_calls?.some((call) => call.function.name.startsWith(name));
  const words = (message) => message.content.slice(0, 60).replace(/\s+/g, ' ').trim();
  const opening = (messages) => words(messages.find(({ role }) => role === 'user'));
  const called = all.filter((messages) => messages.some(making('')));

  await page.goto('./#/log?view=runs');
  await expect(status(page, 'Run count')).toHaveText('0 runs');
  await savePolicy(page, 'keep requests\nallow *');
  await importCalls(page, file);
  await link(page, 'Calls').click();
  await link(page, 'Runs').click();
  await expect(status(page, 'Run count')).toHaveText(`${called.length} runs`);
  await button(page, 'Show older runs').click();
  await expect(runs(page)).toContainText(called.map(opening).reverse());

  const cancelling = all.filter((messages) => messages.some(making('cancel_reservation')));
  await page.getByRole('searchbox').fill('operation:cancel_reservation');
  await expect(status(page, 'Run count')).toHaveText(`${cancelling.length} runs`);
  await page.getByRole('searchbox').blur();
  await runs(page).first().click();
  const messages = cancelling.at(-1);
  const before = messages.slice(0, messages.findIndex(making('cancel_reservation')));
  const cancellation = part(page, 'Effects').getByRole('link', { name: /^cancel_reservation/ });
  await expect(cancellation.first()).toContainText(words(before.findLast(({ role }) => role === 'user')));
  await link(page, 'All runs').click();
  await expect(runs(page).first()).toBeFocused();
});

test('a run of 5,000 calls opens at the record that was asked for, and each figure opens its calls', async ({
  page,
}) => {
  const record = (seq) =>
    sampleRecord(seq, {
      time: new Date(Date.UTC(2026, 11, 1) + seq * 60_000).toISOString(),
      action: {
        run: seq <= 5000 ? 'long & odd' : seq <= 5002 ? 'short' : undefined,
        operation: seq % 10 === 0 ? 'create_refund' : 'get_order',
        arguments: seq % 10 === 0 ? { amount: 2 } : { order_id: `o-${seq}` },
        requests: seq === 1 ? ['Refund <b>everyone</b>'] : [],
      },
      ...(seq % 1000 === 500 && { outcome: { status: 'error', answer: 'The bank is closed' } }),
      ...(seq % 1000 === 0 && {
        decision: { effect: 'ask', rule: { line: 1, text: 'ask create_refund' } },
        person: seq === 1000 ? { verdict: 'approved', name: 'Ana', ms: 9000 } : { verdict: 'approved-earlier', ms: 0 },
      }),
    });
  await page.goto('./#/log?view=runs&run=long+%26+odd&record=3333');
  await seedLines(
    page,
    Array.from({ length: 5003 }, (_, index) => JSON.stringify(record(index + 1))),
  );
  await expect(page.getByRole('heading', { name: 'Refund <b>everyone</b>' })).toBeVisible();
  await expect(part(page, 'Totals')).toContainText('990 amount in 495 calls');
  await expect(part(page, 'Story').getByRole('link', { name: /"o-3333"/ })).toBeInViewport();
  await expect(part(page, 'Record #3333')).toBeVisible();
  await expect(part(page, 'Failures').getByRole('listitem')).toHaveText(Array(5).fill(/The bank is closed/));
  await expect(part(page, 'Approvals').getByRole('listitem').first()).toContainText('Ana approved it after 9 s');

  await page.getByRole('searchbox').fill('order_id:o-4441');
  await page.getByRole('checkbox', { name: 'Only the 1 call that the filter matches' }).check();
  await expect(part(page, 'Story').getByRole('listitem')).toHaveText([/Refund <b>/, /#4441$/]);

  await page.goto('./#/log?view=runs');
  await expect(status(page, 'Run count')).toHaveText('2 runs');
  await expect(page.getByRole('row', { name: /Refund <b>/ }).getByRole('cell')).toContainText(['5,000', '5', '', '1']);
  for (const [name, calls] of [
    ['5 failures', 5],
    ['1 question', 1],
    [/^9 s median of 1 answer/, 1],
    ['4 approved earlier', 4],
    ['1 of 1 approved', 1],
    [/^990 in 495 calls/, 495],
    [/^Not counted: 10 in 5 calls .* that failed/, 5],
    ['1 call in no run', 1],
  ]) {
    await link(page, name).click();
    await expect(status(page, 'Journal count')).toHaveText(`${calls} of 5,003 calls`);
    await expect(link(page, 'Calls')).toHaveAttribute('aria-current', 'page');
    await page.goBack();
  }
  await page.goto('./#/log?view=runs&run=another');
  await expect(page.getByText('This journal has no such run')).toBeVisible();
});
