import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { seedLines } from './support/seed';
import { button, download, openTab, savePolicy, status } from './support/studio';

const CALLS = 5000;

/** A call a second. The first to be sent is the last to end, so the parts before it must be read again. */
function lineOf(seq) {
  const ticket = (seq % CALLS) + 1;
  const time = new Date(Date.UTC(2026, 11, 1) + ticket * 1000).toISOString();
  return JSON.stringify({
    seq,
    time,
    action: { service: 'shop', operation: 'pay', agent: 'shop', arguments: { amount: 0.1 } },
    decision: { effect: 'allow', by: 'default', tried: [], seen: ticket - 1, time },
    outcome: { status: 'ok', ticket, answer: 'a'.repeat(1000) },
    policy: { name: 'unnamed', hash: '' },
    webhooks: [],
    prev: '',
    hash: '',
  });
}

test('a journal that is spread over workers replays with exact history, and its CSV holds every change', async ({
  page,
}) => {
  await page.goto('./');
  await savePolicy(page, 'block pay when sum(amount of pay in 1d) + amount > 150\ndefault allow');
  await seedLines(
    page,
    Array.from({ length: CALLS }, (_, index) => lineOf(index + 1)),
  );
  await openTab(page, 'Tests');
  await button(page, 'Replay the journal').click();
  await expect(status(page, 'Replay result')).toContainText('3,500 of 5,000 calls would change: 3,500 newly blocked.', {
    timeout: 60_000,
  });

  const csv = (await download(page, 'Download the result (CSV)')).toString();
  const rows = Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
  expect(rows.map(({ seq }) => Number(seq))).toEqual(Array.from({ length: 3500 }, (_, index) => 1500 + index));
  expect(rows[0].new_why).toContain('sum(amount of pay in 1d) = 150,');
});
