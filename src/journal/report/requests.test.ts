import { expect, test } from 'vitest';
import { rowsOf } from '../../../tests/report-page';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { totalLines } from '../search/match-lines';
import { allRows } from '../search/match-summary';
import { summarize } from '../search/summary';
import { reportPage } from './page/page';
import { gatherReport } from './report';

const CHECK = { verdict: 'extract', records: 0, first: 1, last: 0, early: 0, gaps: 0, total: 0, findings: [] };
const AMOUNT = { root: 'arguments', path: ['amount'] };

async function pageOf(records, start = -Infinity) {
  const request = { start, end: Infinity, agents: [], amounts: [AMOUNT], now: 0 };
  return reportPage(await gatherReport({ parts: () => [bytesOf(records)] }, CHECK, request));
}

test('an approval and a block show the request that led to them as text, also one from before the period', async () => {
  const action = (day, requests) => ({ run: 'r', time: `2026-11-0${day}T10:00:00.000Z`, requests });
  const page = await pageOf(
    [
      sampleRecord(1, { action: action(1, ['Yes, <b>cancel</b>.']) }),
      sampleRecord(2, { action: action(3, []), person: { verdict: 'approved', ms: 1 } }),
      sampleRecord(3, { action: action(4, ['No, stop.']), decision: { effect: 'block' } }),
    ],
    Date.parse('2026-11-02'),
  );
  expect(rowsOf(page, 'approvals-each')[0][1]).toContain('cancel');
  expect(rowsOf(page, 'blocked')[0][1]).toContain('No, stop.');
  expect(page).not.toContain('<b>');
});

test('totals point out the successes whose answer reads as an error', async () => {
  const records = [
    ['ok', 'Booked'],
    ['ok', 'Error: no seats'],
    ['ok', { error: 'No seats' }],
    ['error', 'Error: no seats'],
  ].map(([status, answer], at) =>
    sampleRecord(at + 1, { action: { arguments: { amount: 5 } }, outcome: { status, answer } }),
  );
  expect(await pageOf(records)).toMatch(/Succeeded may be too high.*2 calls.*#2–#3/s);
  const bytes = bytesOf(records);
  expect(totalLines(bytes, summarize(bytes), allRows(4), [AMOUNT])).toMatchObject([{ sum: '20', errorAnswers: 2 }]);
});
