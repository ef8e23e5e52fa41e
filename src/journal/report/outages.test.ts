import { expect, test } from 'vitest';
import { part, rowsOf } from '../../../tests/report-page';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { reportPage } from './page/page';
import { gatherReport } from './report';

const CHECK = { verdict: 'extract', records: 0, first: 1, last: 0, early: 0, gaps: 0, total: 0, findings: [] };

const missed = (seq, hour, outage, action = {}) =>
  sampleRecord(seq, {
    action: { time: new Date(Date.UTC(2026, 10, 1, 0, hour * 60)).toISOString(), ...action },
    decision: { effect: 'block', by: 'guard', rule: undefined },
    outcome: { status: 'not-sent', outage },
  });

test('a report names each outage, and a report on one agent keeps the calls that were only counted', async () => {
  const records = [
    missed(1, 0, 'relay'),
    missed(2, 0.5, 'note', { arguments: '[not captured]' }),
    missed(3, 0.6, 'count', { agent: 'okay-guard', arguments: { calls: 1200 } }),
    sampleRecord(4),
    missed(5, 9, 'relay'),
  ];
  const request = { start: -Infinity, end: Infinity, agents: ['shop'], amounts: [], now: 0 };
  const page = reportPage(await gatherReport({ parts: () => [bytesOf(records)] }, CHECK, request));
  expect(part(page, 1)).toMatch(
    /Gaps Outage from .+ 1,202 calls were blocked \(#1–#3\)\. 1 is known only by a note.+ 1,200 were only counted.+ Outage at .+ 1 call was blocked \(#5\)/,
  );
  expect(rowsOf(page, 'blocked').map((row) => row.slice(1, 3))).toEqual([
    ['no tab answered, so no rule was tried', '3'],
  ]);

  const all = await gatherReport({ parts: () => [bytesOf(records)] }, CHECK, { ...request, agents: [] });
  expect(all.figures).toMatchObject({ calls: 1204, records: 5, byKind: { enforced: { block: 1203 } } });
  expect(rowsOf(reportPage(all), 'blocked').map((row) => row[2])).toEqual(['1,203']);
});
