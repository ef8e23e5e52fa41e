import fc from 'fast-check';
import { expect, test } from 'vitest';
import { auditedRecords, FIRST_POLICY, SECOND_POLICY } from '../../../tests/audited-journal';
import { part, rowsOf, wordsIn } from '../../../tests/report-page';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { chainLines, hashOf, textOf } from '../../../tests/small-journal';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { printVersion } from '../../core/signing/versions';
import { MOST_APPROVAL_ROWS } from './approvals';
import { reportPage } from './page/page';
import { bytesWithin } from './period-lines';
import { gatherReport, replayCounts } from './report';
import { readAmounts } from './request';

const CHECK = { verdict: 'extract', records: 0, first: 1, last: 0, early: 0, gaps: 0, total: 0, findings: [] };
/** Turning this into a text or a number throws. It is given no policy, so it tests the figures and not the replay. */
const UNPRINTABLE = { toString: '<x>' };
const ALL = { start: -Infinity, end: Infinity, agents: [], amounts: [{ root: 'arguments', path: ['amount'] }], now: 0 };

const inChunks = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
const gather = (chunks, request = {}, policies?) =>
  gatherReport({ parts: () => chunks, policies }, CHECK, { ...ALL, ...request });

test('any period’s totals, counts and lines equal those worked out plainly, however the journal is chunked', async () => {
  const call = fc.record({
    hour: fc.nat(200),
    cents: fc.integer({ min: -1e9, max: 1e9 }),
    agent: fc.constantFrom('a', 'b'),
  });
  const at = (hour) => Date.UTC(2026, 0, 1, hour);
  await fc.assert(
    fc.asyncProperty(
      fc.array(call, { minLength: 5, maxLength: 40 }),
      fc.nat(100),
      fc.integer({ min: 1, max: 9 }),
      async (calls, from, size) => {
        const records = calls.map(({ hour, cents, agent }, index) =>
          sampleRecord(index + 1, {
            action: { agent, time: new Date(at(hour)).toISOString(), arguments: { amount: cents / 100 } },
          }),
        );
        const chunks = inChunks(records, size).map(bytesOf);
        const report = await gather(chunks, { start: at(from), end: at(from + 100), agents: ['a'] });
        const within = ({ hour }) => hour >= from && hour < from + 100;
        const counted = calls.filter((each) => within(each) && each.agent === 'a');
        const page = reportPage(report);

        const sum = (counted.reduce((total, { cents }) => total + cents, 0) / 100).toLocaleString('en-US');
        expect(rowsOf(page, 'totals-1')?.[0][1].split(' ', 2)).toEqual(
          counted.length > 0 ? [sum, String(counted.length)] : undefined,
        );
        expect((rowsOf(page, 'days') ?? []).reduce((total, row) => total + Number(row[1]), 0)).toBe(counted.length);

        const { stretch } = report.figures.period;
        const held = chunks.map((bytes, chunk) => bytes.slice(...((stretch && bytesWithin(stretch, chunk)) ?? [0, 0])));
        const wanted = records.slice(calls.findIndex(within), calls.findLastIndex(within) + 1);
        expect(Buffer.concat(held).toString()).toBe(Buffer.from(bytesOf(wanted)).toString());
      },
    ),
    { seed: 15, numRuns: 60 },
  );
});

test('a call is decided again with history from chunks outside the period', async () => {
  const records = await auditedRecords();
  const policies = new Map([FIRST_POLICY, SECOND_POLICY].map((text) => [hashOf(text), text]));
  const start = Date.parse(records[9].action.time);
  const counts = async () => {
    const chunks = chainLines(records).map((line) => new Blob([textOf([line])]));
    return replayCounts(await gather(chunks, { start, end: start + 1 }, policies));
  };
  expect(await counts()).toEqual({ same: 2, different: 0, undetermined: 0, reread: 0 });
  // Without this refund, the day's total would not have blocked #10.
  records[5].action.arguments.amount = 101;
  expect(await counts()).toEqual({ same: 1, different: 1, undetermined: 0, reread: 0 });
  // Had an earlier release decided it, the difference could be one of reading.
  delete records[9].decision.evaluator;
  expect(await counts()).toEqual({ same: 1, different: 0, undetermined: 0, reread: 1 });
});

test('calls that ended in other ways are numbered too', async () => {
  const [ask, notSent] = [{ effect: 'ask' }, { status: 'not-sent', note: 'why' }];
  const approved = (effect) => ({ verdict: 'approved', ms: 1, name: ' ', decision: { effect, by: 'default' } });
  const records = [
    { decision: ask, outcome: notSent },
    { decision: ask, outcome: notSent, person: approved('block') },
    { decision: ask, outcome: notSent, person: approved('ask') },
    { outcome: notSent },
    { imported: { file: 'a' }, outcome: { status: 'unknown' } },
  ].map((record, at) => sampleRecord(at + 1, record));
  const page = reportPage(await gather([bytesOf(records)]));
  const numbers = ['unanswered', 'blocked', 'hindered', 'imported-unknown'].map((id) => rowsOf(page, id)[0][3]);
  expect(numbers).toEqual(['#1', '#2', '#3–#4', '#5']);
  expect(wordsIn(page)).toContain('2 answers have no name.');
});

test('a member of the wrong type stops nothing, and stays text', async () => {
  const [record] = (await auditedRecords()).slice(6);
  const places = (value, path = []) =>
    typeof value === 'object'
      ? [path, ...Object.entries(value).flatMap(([key, inner]) => places(inner, [...path, key]))]
      : [path];
  const policies = new Map([[hashOf(FIRST_POLICY), FIRST_POLICY]]);
  const failures = [];
  for (const path of places(JSON.parse(JSON.stringify(record))).slice(1)) {
    for (const wrong of [null, 7, '<x>', ['<x>'], { a: '<x>' }, UNPRINTABLE]) {
      const damaged = structuredClone(record);
      path.slice(0, -1).reduce((value, key) => value[key], damaged)[path.at(-1)] = wrong;
      const page = await gather([bytesOf([damaged])], {}, wrong === UNPRINTABLE ? undefined : policies)
        .then(reportPage)
        .catch((error) => `<x> ${error.stack}`);
      if (page.includes('<x>')) failures.push(`${path.join('.')}: ${page.slice(0, 200)}`);
    }
  }
  expect(failures).toEqual([]);
});

test('approvals past the table’s limit have a line each', async () => {
  const person = { verdict: 'approved', ms: 5, name: 'Dana' };
  const records = Array.from({ length: MOST_APPROVAL_ROWS + 2 }, (_, at) => sampleRecord(at + 1, { person }));
  const report = await gather(inChunks(records, 1000).map(bytesOf));
  expect(report.figures.approvals.rows.splice(1)).toHaveLength(MOST_APPROVAL_ROWS - 1);
  expect(wordsIn(reportPage(report))).toMatch(
    /20,002 approved.*#20001 .*#20002 [^#]*approved by "Dana"; after 5 ms; ok/,
  );
}, 60_000);

test('amounts that are sent as text, or are only in the answer, are totalled', async () => {
  const records = ['25.00', 0.5, '[masked]'].map((amount, at) =>
    sampleRecord(at + 1, {
      action: { arguments: { amount } },
      outcome: { status: 'ok', answer: '{"paid": "1.25", "currency": "EUR"}' },
    }),
  );
  const page = reportPage(await gather([bytesOf(records)], readAmounts('amount, answer.paid')));
  expect(rowsOf(page, 'totals-1')[0][1]).toBe('25.5 2 calls');
  expect(wordsIn(page)).toMatch(/The totals may be short[^#]*#3\./);
  expect(rowsOf(page, 'totals-2')[0].slice(0, 2)).toEqual([expect.stringContaining('in EUR'), '3.75 3 calls']);
});

test('a version from before a new journal began is not placed by the old one’s numbers, and a late one is marked', async () => {
  const record = sampleRecord(1);
  const versions = [
    { hash: record.policy.hash, time: '2026-01-01T00:00:00.000Z', name: 'Ana', reason: '<b>Audit</b>', seq: 1164 },
    { hash: 'b'.repeat(64), time: '2027-01-01T00:00:00.000Z', name: 'Bo', seq: 1 },
  ];
  const source = {
    parts: () => [bytesOf([record])],
    chain: { ...EMPTY_CHAIN, started: { time: '2026-02-01T00:00:00.000Z', after: { seq: 1164 } } },
    signed: { versions: versions.map(printVersion).join('\n') },
  };
  const signature = { state: 'unconfirmed', keys: [], unsignedVersions: 1, period: {} };
  const page = reportPage(await gatherReport(source, { ...CHECK, signature }, ALL));
  expect(part(page, 4)).toMatch(
    /^4. Policy versions Version 1 of 2.*before the first record By Ana Reason .*Audit.* SHA.*By Bo Signature None/,
  );
  expect(part(page, 1)).toMatch(/Newest record #1, .*only #1 to #1 of a longer journal/);
});

test('a call under a remembered approval, or handed over, is no answer of a person', async () => {
  const remembered = { for: 'project', until: '2027-01-31T00:00:00.000Z', covers: ['<b>pushing</b>'] };
  const persons = [
    { verdict: 'approved', name: 'Ana', remembered },
    { verdict: 'approved-earlier', approval: 'call-1' },
    { verdict: 'approved-earlier', approval: 'call-1', approvals: ['call-0', 'call-1'] },
    { verdict: 'handed-over' },
  ];
  const records = persons.map((person, at) => ({
    ...sampleRecord(at + 1),
    id: `call-${at + 1}`,
    person: { ...person, ms: 0 },
  }));
  const page = reportPage(await gather([bytesOf(records)]));
  expect(page).toContain('1 approved, 0 of them');
  expect(page).toContain('2 calls went unasked under a remembered approval. 1 question was handed');
  expect(page).not.toContain('<b>pushing');
  expect(rowsOf(page, 'approved-earlier')).toEqual([
    [expect.stringMatching(/^#1, by Ana.*this project/), '2', '#2–#3'],
    [expect.stringContaining('outside this report'), '1', '#3'],
  ]);
});
