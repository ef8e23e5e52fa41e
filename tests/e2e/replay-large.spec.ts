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

async function expectResult(page) {
  await expect(status(page, 'Replay result')).toContainText('3,500 of 5,000 calls would change: 3,500 newly blocked.', {
    timeout: 60_000,
  });
}

test.beforeEach(async ({ page }) => {
  await page.goto('./');
  await savePolicy(page, 'block pay when sum(amount of pay in 1d) + amount > 150\ndefault allow');
  await seedLines(
    page,
    Array.from({ length: CALLS }, (_, index) => lineOf(index + 1)),
  );
  await openTab(page, 'Tests');
});

test('a journal that is spread over workers replays with exact history, and its CSV holds every change', async ({
  page,
}) => {
  await button(page, 'Replay the journal').click();
  await expectResult(page);

  const csv = (await download(page, 'Download the result (CSV)')).toString();
  const rows = Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
  expect(rows.map(({ seq }) => Number(seq))).toEqual(Array.from({ length: 3500 }, (_, index) => 1500 + index));
  expect(rows[0].new_why).toContain('sum(amount of pay in 1d) = 150,');
});

/** Takes every turn that a job's workers could have, until the page calls `release`. */
function takeAllTurns(page) {
  return page.evaluate(() => {
    const held = new Promise((resolve) => (window.release = resolve));
    for (let core = 0; core < navigator.hardwareConcurrency; core++)
      void navigator.locks.request(`okay-guard:core:${core}`, () => held);
  });
}

test('with no call being guarded, a replay waits for no turn', async ({ page }) => {
  await takeAllTurns(page);
  await button(page, 'Replay the journal').click();
  await expectResult(page);
});

test('while calls keep coming, a replay waits its turn, and still ends with the same result', async ({ page }) => {
  await takeAllTurns(page);
  await page.evaluate(() => {
    const channel = new BroadcastChannel('okay-guard:changes');
    setInterval(() => channel.postMessage({ topics: ['pending'], calls: [] }), 5);
  });
  await button(page, 'Replay the journal').click();
  const waiting = () => page.evaluate(async () => (await navigator.locks.query()).pending.map(({ name }) => name));
  await expect.poll(waiting).toContainEqual(expect.stringMatching(/^okay-guard:core:/));
  await expect(status(page, 'Replay result')).not.toContainText('would change');

  await page.evaluate(() => window.release());
  await expectResult(page);
});
