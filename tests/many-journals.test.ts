// The DuckDB recipe of docs/many-journals.md gives the Log's answers.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { recordsIn } from '../src/core/journal/lines';
import { parseFilter } from '../src/journal/search/filter';
import { matchLines, totalLines } from '../src/journal/search/match-lines';
import { matchSummary } from '../src/journal/search/match-summary';
import { readPlace } from '../src/journal/search/place';
import { summarize } from '../src/journal/search/summary';
import { timeOf } from '../src/journal/search/summary-columns';
import { formatTotal } from '../src/journal/search/total';
import { openRecipe } from './duckdb-recipe';
import { chainLines, draft, hashOf, textOf } from './small-journal';

function call({ action = {}, effect = 'allow', ...rest }, index) {
  const plain = draft(index + 1, '2026-10-26T09:00:00.000Z');
  const [asked, decision] = [
    { ...plain.action, ...action },
    { ...plain.decision, effect },
  ];
  return {
    ...plain,
    id: `${hashOf(JSON.stringify([action, rest])).slice(0, 12)}-${index}`,
    action: asked,
    decision,
    ...rest,
  };
}
const refund = (args, rest = {}) => ({ action: { operation: 'create_refund', arguments: args }, ...rest });
const approved = (name, effect, rest = {}) => ({
  effect: 'ask',
  person: { verdict: 'approved', ms: 5, name, decision: { effect, by: 'default', tried: [] }, ...rest },
});
const answered = (answer) => ({ outcome: { status: 'ok', answer } });
const cutAt = (path) => ({ cut: [{ path, bytes: 2e6, hash: 'ab'.repeat(32) }] });
const notSent = { outcome: { status: 'not-sent' } };
const imported = { imported: { format: 'codex', file: 'a.jsonl' } };

const AMOUNTS = [0.1, 0.2, '25.00', '1,200.5', -3, '+.5', '1E2', 1e-7, '9007199254740993', [1, '2', null, [3]]];
const NO_AMOUNTS = ['$5', '1,2', ' 7', '1_000', '0x10', 'NaN', '', '[4]', '[masked]', true, { value: 5 }, null, []];
const REFUNDS = [
  ...[...AMOUNTS, ...NO_AMOUNTS].map((amount) => refund({ amount })),
  refund({ amount: 900, order_id: 'c-42424' }, approved('Zoë', 'ask', { arguments: { amount: '40.10' } })),
  refund({ amount: 800 }, approved('Zoë', 'allow', { arguments: {} })),
  refund({ amount: 700 }, { ...approved(undefined, 'block'), ...notSent }),
  refund({ amount: 600 }, { effect: 'ask', person: { verdict: 'refused', ms: 1, name: 'Zoë' }, ...notSent }),
  refund({ amount: 500 }, { outcome: { status: 'error' } }),
  refund({ Amount: 400, nested: { amount: 300 } }),
  refund('{"amount": 20'),
  refund('[{"amount": 11}, {"amount": 12}]'),
  refund('{"amount": 13}', cutAt('/action/arguments')),
  refund('{"note": "too lo', cutAt('/action/arguments')),
  refund({}, cutAt('/outcome/answer')),
];

// Berlin's clocks go back on 25 October 2026, so that day ends an hour later in UTC than it began.
const TIMES = ['2026-10-25T23:00:00', '2026-10-24T21:59:59', '2026-10-25T22:59:59', '2026-10-24T22:00:00'];
const RUN = TIMES.map((time) => ({ action: { run: 'run-0', agent: 'Shop', time: `${time}.000Z` } }));
const OTHERS = [
  { action: { run: 'run-01', time: undefined }, effect: 'block', ...imported },
  { action: { time: '2026-03-01T23:30:00.000Z', arguments: '[not captured]' }, ...imported },
  { action: { arguments: { 'C-42424': 1, time: 'c-1', list: Array(13).fill('x') } }, effect: 'block', ...notSent },
  { action: { labels: { customer: 'c-424240' } } },
  answered({ content: [{ type: 'text', text: '{"to": "\\u0063-42424", "off": "50%"}' }] }),
  answered({ id: 12, hash: 'cafe' }),
  answered('c_42424 c-4242'),
];

const north = chainLines([...REFUNDS, ...RUN.slice(0, 2)].map(call));
const south = chainLines([...RUN.slice(2), ...OTHERS].map(call));
const DAMAGED = [north[0].slice(0, 90), '{"seq":3}', 'null', north[1].replace('"agent":"shop"', '"agent":7')];
const FILES = {
  'north/journal/2026-10-26.jsonl': textOf([...north.slice(0, 5), ...DAMAGED, ...north.slice(5)]),
  'south/2026-10-26.jsonl': south.join('\r\n\r\n').replace('"c-424240"', '"\\u0063-424240"'),
  'south/2026-10-27.jsonl': '',
};
const COPIES = {
  'the north again/journal/2026-10-26.jsonl': textOf(north.slice(0, 9).map((line) => line.replaceAll('":', '": '))),
  'the south edited/2026-10-26.jsonl': textOf([south[0].replace('"allow"', '"block"')]),
};

const bytes = new TextEncoder().encode(Object.values(FILES).join('\n'));
const summary = summarize(bytes);
const records = [...recordsIn(bytes)];

/** The rows that the Log shows under this filter, in Berlin. */
function rowsOf(text) {
  const { filter, problems } = parseFilter(text, Date.now(), 'Europe/Berlin');
  expect(problems).toEqual([]);
  return matchLines(bytes, summary, matchSummary(summary, filter.summary), filter.line);
}
const inTime = (text) => Array.from(rowsOf(text), (row) => records[row]).sort((a, b) => timeOf(a) - timeOf(b));
const placeOf = ({ hash, seq }) => `${north.some((line) => line.endsWith(`${hash}"}`)) ? 'north' : 'south'} ${seq}`;
const placesIn = (rows) => rows.map(({ journal, seq }) => `${journal} ${seq}`);

const folder = mkdtempSync(join(tmpdir(), 'okay-guard-'));
let recipe, leftOut;
function write(files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, 'journals', name)), { recursive: true });
    writeFileSync(join(folder, 'journals', name), content);
  }
}
beforeAll(async () => {
  write({ ...FILES, ...COPIES });
  recipe = await openRecipe(folder);
  leftOut = await recipe.ask('Load');
});
afterAll(() => {
  recipe?.close();
  rmSync(folder, { recursive: true });
});

test('each call is there once, and each other line is listed', async () => {
  const [again, edited] = Object.keys(COPIES).map((name) => `journals/${name}`);
  expect(leftOut).toEqual([
    { why: 'a copy', lines: '9', files: [again] },
    { why: 'a copy that differs', lines: '1', files: [edited] },
    { why: 'unreadable', lines: String(summary.unreadable), files: ['journals/north/journal/2026-10-26.jsonl'] },
  ]);
  expect(summary.unreadable).toBe(DAMAGED.length);
  expect(placesIn(await recipe.run('FROM calls')).sort()).toEqual(records.map(placeOf).sort());
});

test('Calls by journal', async ({ task }) => {
  const row = (journal, { length }) => ({ journal, calls: `${length}`, first: '1', last: `${length}` });
  expect(await recipe.ask(task.name)).toEqual([row('north', north), row('south', south)]);
});

const COUNTS = {
  'Calls by decision, agent and operation': (row) =>
    `decision:=${row.decision} agent:"${row.agent}" operation:"${row.operation}"`,
  'Calls by day, in a zone': (row) => `decision:=${row.decision} since:=${row.day}`,
  'Enforced against imported': (row) => `decision:=${row.decision} is:${row.kind.replace('enforced', 'live')}`,
};

test.each(Object.entries(COUNTS))('%s', async (heading, filterOf) => {
  const rows = await recipe.ask(heading);
  expect(rows.map(({ calls }) => Number(calls))).toEqual(rows.map((row) => rowsOf(filterOf(row)).length));
  expect(rows.reduce((sum, { calls }) => sum + Number(calls), 0)).toBe(records.length);
});

test('Who approved what', async ({ task }) => {
  const row = (approver, filter) => ({
    approver,
    operation: 'create_refund',
    calls: String(rowsOf(`verdict:approved ${filter}`).length),
    changed: String(rowsOf(`verdict:approved ${filter} is:changed`).length),
  });
  expect(await recipe.ask(task.name)).toEqual([row('Zoë', 'approver:Zoë'), row(null, '-approver:Zoë')]);
});

test('One run, in order', async ({ task }) => {
  const places = placesIn(await recipe.ask(task.name));
  expect(places).toHaveLength(RUN.length);
  expect(places).toEqual(inTime('run:"run-0"').map(placeOf));
});

test('The total of an amount', async ({ task }) => {
  const [log] = totalLines(bytes, summary, rowsOf('operation:create_refund outcome:ok'), [readPlace('amount')]);
  const [{ total, ...counts }] = await recipe.ask(task.name);
  expect(formatTotal(log)).toBe('9,007,199,254,742,395.4000001');
  expect(total.replace(/0+$/, '')).toBe(formatTotal(log).replaceAll(',', ''));
  expect(counts).toEqual({ numbers: `${log.numbers}`, others: `${log.others}`, cut: `${log.cut}`, too_long: '0' });
});

test.each([
  ['c-42424', 4],
  ['RUN-0', 5],
  ['12', 2],
  ['cafe', 1],
  ['time', 1],
  ['2026-10', 0],
  ['operation', 0],
  ['arguments', 2],
  [records[3].id, 1],
  [records[3].hash.slice(0, 12), 1],
])('A search for an id, case %#', async (id, count) => {
  const found = placesIn(await recipe.ask('A search for an id', ['c-42424', id]));
  expect(found.sort()).toEqual(inTime(`"${id}"`).map(placeOf).sort());
  expect(found).toHaveLength(count);
});

test('a search for what is no id is refused', async () => {
  await expect(recipe.ask('A search for an id', ['c-42424', 'Zoë'])).rejects.toThrow('An id is made of');
});

test('loading again takes in new files, and what it cannot read or add is counted', async () => {
  const lines = chainLines(
    [{}, ...['1e30', 1e-19, `0.${'1'.repeat(19)}`].map((amount) => refund({ amount }))].map(call),
  );
  const [before] = await recipe.ask('The total of an amount');
  write({ 'west/a.jsonl': `\uFEFF${textOf(lines)}`, 'west/b.jsonl': Buffer.from(textOf([lines[0]]), 'latin1') });
  expect((await recipe.ask('Load')).at(-1)).toMatchObject({ why: 'unreadable', lines: String(DAMAGED.length + 2) });
  expect(await recipe.ask('The total of an amount')).toEqual([{ ...before, too_long: '3' }]);
});
