import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvHeader, csvRows, csvTable } from './csv';

const record = {
  seq: 7,
  time: '2026-12-01T10:00:01.000Z',
  action: { agent: 'shop', service: 'shop', operation: 'create_refund', arguments: { amount: 9000 } },
  policy: { name: 'support', hash: 'ab' },
  decision: { effect: 'ask', by: 'rule', rule: { line: 3, text: 'ask create_refund' }, tried: [], seen: 0 },
  outcome: { status: 'ok', answer: -5, ms: 40 },
  webhooks: ['slack', 'audit'],
  hash: 'cd',
};

const rowOf = (changes) =>
  Papa.parse(csvHeader() + csvRows([{ ...record, ...changes }]), { header: true, skipEmptyLines: true }).data[0];
const cellOf = (cell) => Papa.parse(csvTable([[cell, 'end']]), { delimiter: ',', newline: '\r\n' }).data[0][0];

test('the header is the format’s, behind a byte-order mark', () => {
  expect(csvHeader()).toMatch(
    /^\uFEFFseq,time,agent,run,service,operation,arguments,decision,by,rule,why,policy,policy_hash,verdict,verdict_ms,approver,changed_arguments,final_decision,outcome,answer,outcome_ms,webhooks,imported,hash(,\w+)*\r\n$/,
  );
  expect(csvRows([])).toBe('');
});

test('a row holds the call, both decisions and the verdict', () => {
  const decision = { effect: 'allow', by: 'default', tried: [], seen: 0 };
  const person = { verdict: 'approved', ms: 3100, name: 'Zoë', arguments: { amount: 10 }, decision };
  expect(rowOf({ person })).toMatchObject({
    seq: '7',
    time: record.time,
    run: '',
    arguments: '{"amount":9000}',
    decision: 'ask',
    rule: 'ask create_refund',
    why: expect.stringContaining('Zoë approved it'),
    verdict: 'approved',
    verdict_ms: '3100',
    approver: 'Zoë',
    changed_arguments: '{"amount":10}',
    final_decision: 'allow',
    answer: '-5',
    webhooks: 'slack, audit',
    hash: 'cd',
  });
  expect(rowOf({ action: { ...record.action, time: '2025-01-01T00:00:00.000Z' } }).time).toBe(
    '2025-01-01T00:00:00.000Z',
  );
});

test.each(['=1+1', '=1+1\nx', '+1', '-5+1', '-5\n', '@A1', '＝1', '＋1', '－1', '＠A1', '\t1', '\r1', '\n1'])(
  'the text %j is inert',
  (text) => {
    expect(cellOf(text)).toBe(`'${text}`);
    expect(rowOf({ action: { ...record.action, arguments: text } }).arguments).toBe(`'${text}`);
  },
);

test.each(['-500', '-0.5', '-1e-7'])('the text %j is a number, and stays as it is', (answer) => {
  expect(rowOf({ outcome: { status: 'ok', answer } }).answer).toBe(answer);
});

test('no text makes a formula, whichever character a spreadsheet takes to separate cells', () => {
  expect(cellOf('x;=1+1;y')).toBe("x;'=1+1;y");
  const text = fc.string({ unit: fc.constantFrom('a', '"', ',', ';', '\t', '\r', '\n', '=', '@', '-', '+') });
  const property = fc.property(text, (cell) => {
    const file = csvTable([['first', cell, 'last']]);
    expect(Papa.parse(file, { delimiter: ',', newline: '\r\n' }).data[0][1]).not.toMatch(/^[=@+-]/);
    for (const piece of file.split(/[;\t\r\n]/)) expect(piece).not.toMatch(/^"*[=@+-]/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('any other text is read back as it was', () => {
  const text = fc
    .string({ unit: fc.constantFrom('a', '"', ',', '\r', '\n', ' ', ';', '张', '😀') })
    .map((s) => `x${s}`);
  fc.assert(
    fc.property(text, (cell) => cellOf(cell) === cell),
    { seed: 1 },
  );
});

test('a long cell is cut visibly, to what a spreadsheet keeps', () => {
  expect(cellOf('a'.repeat(32_767))).toBe('a'.repeat(32_767));
  for (const long of ['a'.repeat(32_768), '='.repeat(32_767), '😀'.repeat(20_000), `a${'😀'.repeat(20_000)}`]) {
    const cell = cellOf(long);
    expect(cell).toHaveLength(32_767);
    expect(cell).toContain('[cut');
    expect(cell.isWellFormed()).toBe(true);
  }
});

test('a damaged member spoils only its own cell', () => {
  const row = rowOf({
    webhooks: [{ toString: 1 }],
    person: 4,
    decision: { ...record.decision, proofs: 1, by: ['=x'] },
  });
  expect(row).toMatchObject({ seq: '7', webhooks: '[unreadable]', verdict: '', by: '["=x"]', hash: 'cd' });
});

test('a call with no time of its own has none in the CSV, and its place and labels are there', () => {
  const action = { ...record.action, via: 'relay', cwd: '/srv/shop', labels: { ticket: '881' } };
  expect(rowOf({ action, imported: { format: 'openai', file: 'chat.json' } })).toMatchObject({
    time: '',
    recorded: record.time,
    via: 'relay',
    cwd: '/srv/shop',
    labels: '{"ticket":"881"}',
  });
});
