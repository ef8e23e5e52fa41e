// Each mistake gets one warning or error. Its fix leaves none, and gives a policy that decides as was meant.
import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { runExpectations } from '../expectations';
import { meaningOf } from '../../core/policy/walk';
import { parseOrThrow } from '../../core/syntax/parse';
import { parseWithAdvice } from '../mistakes/advice';
import { addSeen } from '../../journal/search/seen-arguments';
import { summarize } from '../../journal/search/summary';
import { CODING_POLICY } from '../recipes/coding';
import { shop } from '../../connections/shop/shop';
import { seriousWarnings, warningsFor } from './warnings';

const recorded = new Map();
const calls = [
  ['mail', { to: 'a', cc: 'b', tags: ['x'], date: '2026-01-01', copies: [{ n: 1 }] }],
  ['mail', { to: 'a', tags: ['y'], date: '2026-01-01' }],
  ['mcp__bank__transfer', {}],
];
addSeen(
  recorded,
  summarize(
    bytesOf(calls.map(([operation, args], at) => sampleRecord(at + 1, { action: { operation, arguments: args } }))),
  ),
);
const setup = { recorded, webhooks: [], services: [shop], kept: { days: 90 } };

function problemsOf(text) {
  const parsed = parseWithAdvice(text);
  return parsed.ok ? warningsFor(parsed.policy, setup) : parsed.diagnostics;
}
const fixed = (text, { fix }) => text.slice(0, fix.from) + fix.insert + text.slice(fix.to);
const failures = (text, tests) =>
  runExpectations(parseOrThrow([text, ...tests.map((each) => `expect ${each}`)].join('\n')))
    .filter(({ passed }) => !passed)
    .map(({ expectation }) => expectation.text);

test.each([
  ['block delete_custmer', 'block delete_customer'],
  ['block Delete_Customer', 'block delete_customer'],
  ['block deleteCustomer', 'block delete_customer'],
  ['block shop.delete_customer', 'block delete_customer', 'allow get_order'],
  ['block "shop/delete_customer"', 'block delete_customer'],
  ['block Delete_*', 'block delete_customer', 'allow get_order'],
  ['block delte_*', 'block delete_customer', 'allow get_order'],
  ['block transfer', 'block mcp__bank__transfer'],
  [
    'block create_refund when count(get_ordr with same order_id in this run) = 0',
    'allow create_refund with {"order_id": "o"} after get_order with {"order_id": "o"}',
    'block create_refund with {"order_id": "o"}',
  ],
  [
    'block pay when count(create_refund where it.amuont > 5 in 1d) > 0',
    'allow pay after create_refund with {"amount": 5}',
    'block pay after create_refund with {"amount": 6}',
  ],
  [
    'block create_refund when large()\nlarge() if argument("amuont", N), N > 500',
    'allow create_refund with {"amount": 500}',
    'block create_refund with {"amount": 501}',
  ],
  ['fact banned("eve", "fraud")\nblock * when banned(agent, _) # all', 'block pay by eve', 'allow pay by ana'],
  ['fact banned("eve")\nblock * when out()\nout() if banned(agent)', 'block pay by eve', 'allow pay by ana'],
  [
    'fact cap("ana", 5)\nblock pay when over(agent)\nover(A) if cap(A, L),\n  amount > L, amount < 100',
    'block pay by ana with {"amount": 6}',
    'allow pay by ana with {"amount": 5}',
  ],
  [
    'block pay when amount > 5 or < 2',
    'block pay with {"amount": 6}',
    'block pay with {"amount": 1}',
    'allow pay with {"amount": 3}',
  ],
  ['block pay when count(pay in 1d) >= 1 and <= 1', 'block pay after pay', 'allow pay after pay after pay'],
  ['block pay when count(pay in 1M) > 0', 'block pay after pay 29d ago', 'allow pay after pay 31d ago'],
  ['block pay when count(pay in 100d) > 0', 'block pay after pay 89d ago', 'allow pay after pay 91d ago'],
  [
    'block mail when date < 2026-11-15',
    'block mail with {"date": "2026-11-14"}',
    'allow mail with {"date": "2026-11-15"}',
  ],
  [
    'block mail when date < 2026-01-05',
    'block mail with {"date": "2026-01-04"}',
    'allow mail with {"date": "2026-01-05"}',
  ],
  ['block mail when to = "*fraud*"', 'block mail with {"to": "a fraud b"}', 'allow mail with {"to": "fine"}'],
  ['block mail when to != "*@a.com"', 'block mail with {"to": "x@b.com"}', 'allow mail with {"to": "x@a.com"}'],
  ['block mail when to = "a.*@b*"', 'block mail with {"to": "a.x@b.com"}', 'allow mail with {"to": "aax@b.com"}'],
  ['block * when agent in ["bot-*", "eve"] and 1 = 1', 'block pay by bot-1', 'block pay by eve', 'allow pay by evelyn'],
  [
    'block Bash when command contains ["rm", "sudo"] and agent = "a"',
    'block Bash by a with {"command": "sudo ls"}',
    'allow Bash by a with {"command": "ls"}',
    'allow Bash by b with {"command": "rm"}',
  ],
  ['block mail when tags contains ["x", "y"]', 'block mail with {"tags": ["y"]}', 'allow mail with {"tags": ["z"]}'],
  [
    'ask mail when not cc ends with "@a.com"',
    'allow mail',
    'ask mail with {"cc": "x@b.com"}',
    'allow mail with {"cc": "x@a.com"}',
  ],
  [
    'ask mail when not (cc = "b" and to = "a")',
    'allow mail with {"to": "a"}',
    'ask mail with {"to": "z"}',
    'ask mail with {"to": "a", "cc": "z"}',
  ],
  ['ask mail when copies[*].n > 1', 'allow mail', 'ask mail with {"copies": [{"n": 2}]}'],
  ['ask list_orders when customer_id = "c-1"', 'allow list_orders', 'ask list_orders with {"customer_id": "c-1"}'],
  [
    'block pay when reason contains "fraud"',
    'block pay with {"reason": ["suspected fraud"]}',
    'block pay with {"reason": "suspected fraud"}',
    'allow pay with {"reason": "late"}',
  ],
  [
    'allow pay when not reason contains "fraud"\nblock pay',
    'block pay with {"reason": ["a fraud"]}',
    'allow pay with {"reason": "late"}',
  ],
  [
    'block pay when name matches "Jose\u0301" # Jose\u0301',
    'block pay with {"name": "José"}',
    'allow pay with {"name": "Jose"}',
  ],
  ['block cafe\u0301', 'block café'],
  ['block pay when pre\u0301nom is present', 'block pay with {"prénom": 1}', 'allow pay'],
  ['block pay when agent matches "\u1112\u1161\u11ab"', 'block pay by "한"', 'allow pay by ana'],
  ['block pay when a matches "#\\n\u0303e\u0301"', 'block pay with {"a": "#\\n\\u0303é"}'],
  ['block get when host(url) like "*.münchen.de"', 'block get with {"url": "https://www.münchen.de"}'],
  [
    'block get when host(url) in ["Evil.com", "https://bad.com:8080/", "[::1]"]',
    'block get with {"url": "https://evil.com"}',
    'block get with {"url": "http://bad.com/a"}',
    'allow get with {"url": "https://good.com"}',
  ],
  [
    'block get when url like "*evil.com*"',
    'block get with {"url": "https://evil.com/a"}',
    'allow get with {"url": "a"}',
  ],
  ['block get when path like "*.pem"', 'block get with {"path": "keys/a.pem"}', 'allow get with {"path": "a.ts"}'],
  ['block Read when touches ["*.pem", "a.key"]', 'block Read with {"file_path": "keys/a.pem"}'],
  ['block get when path inside "/data/*"', 'block get with {"path": "/data/a"}', 'allow get with {"path": "/a"}'],
  [
    'block Write when writes "/etc"',
    'block Write with {"file_path": "/etc/hosts"}',
    'block Write with {"file_path": "/etc"}',
  ],
  ['block Read when touches ["Makefile", "my-keys/"]', 'block Read with {"file_path": "my-keys/a"}'],
])('%j', (mistake, ...tests) => {
  const text = `${mistake}\nallow *`;
  const [problem, ...others] = problemsOf(text);
  expect(others).toEqual([]);
  if (parseWithAdvice(text).ok) expect(failures(text, tests)).not.toEqual([]);
  expect(problemsOf(fixed(text, problem))).toEqual([]);
  expect(failures(fixed(text, problem), tests)).toEqual([]);
});

test.each([
  'block drop_database, set_order, delete_*',
  'block Bash when command = "rm *" or command contains text "SELECT * FROM" or command = "*"',
  'block mail when tags contains "x"',
  'allow pay when reason contains "late"',
  'ask mail when cc is missing or cc != "b"',
  'allow mail when cc is missing\nask mail when cc != "b"',
  'allow mail when cc = "b"',
  'block create_refund when amount > 5',
  'block pay when count(pay in 1m) > 5 or count(pay in 90d) > 99 or year < 2026 - 11',
  'default allow',
  CODING_POLICY,
  'block pay when name in ["José", "Jose\\u0301"]',
  'block get when host(url) like "*.{A,b}.com" or host(url) in ["10.0.0.1", "[::1]"] or host(url) ends with ".a.com"',
  'block get when path like "./*.pem" or path like "**/*.key" or path inside "/data"',
  'allow get when path like "*.md"',
  'block pay when a in [0.30000000000000004, 0.10000000000000001, 1.5000000000000000000, 9007199254740991, 1e-300]',
  'block pay when a = "0.1000000000000000000001" or a0.b1000000000000000000001 = 1 # 0.1000000000000000000001',
  'allow pay\nexpect allow pay with {"a": 0.1000000000000000000001}',
])('%j has no warning', (text) => expect(problemsOf(text)).toEqual([]));

test.each([
  ['block pay when a >= N', '100.00000000000000001', '100'],
  ['block pay when a <= -N', '50.000000000000001', '50'],
  ['block pay when a in [1, N]', '0.12345678901234567891', '0.12345678901234568'],
  ['block pay when a = N', '1e-400', '0'],
  ['let caps = {"gold": N}\nblock pay when a > caps[tier]', '99.999999999999999999', '100'],
  ['block pay when count(pay where it.a > N in 1d) > 0', '9007199254740990.4', '9007199254740990'],
  ['fact cap(N)\nblock pay when cap(a)', '1.00000000000000000001e2', '100'],
  ['block pay when big(a)\nbig(X) if argument("a", X),\n  X > N', '2.00000000000000000001', '2'],
])('%j says that %s is read as %s, and its fix keeps the meaning', (template, written, read) => {
  const text = template.replace('N', written);
  const [warning, ...others] = problemsOf(text);
  expect(others).toEqual([]);
  expect(warning.message).toContain(`is read as ${read}.`);
  expect(fixed(text, warning)).toBe(template.replace('N', read));
  const [before, after] = [text, fixed(text, warning)].map((each) => meaningOf(parseOrThrow(each)));
  expect(after).toBe(before);
});

test.each(['block shop.*', 'block pay when a + b > 5 or < 2', 'block Bash when runs "curl | sh"'])(
  '%j gets no fix that would mean something else',
  (text) => {
    expect(problemsOf(text).map(({ fix }) => fix)).toEqual([undefined]);
  },
);

test.each([
  ['', {}],
  ['policy new # nothing yet', {}],
  ['allow pay\nEXPECT  block pay', {}],
  ['block pay when count(pay in 30d) > 1', { days: 7 }],
  ['block pay when count(pay in 30d) > 1', { daysLeft: 7 }],
])('%j needs a second step to save, until it is fixed', (text, kept) => {
  const [warning, ...others] = seriousWarnings(parseOrThrow(text), kept);
  expect(others).toEqual([]);
  expect(seriousWarnings(parseOrThrow(fixed(text, warning)), kept)).toEqual([]);
});

test('no other warning does', () => {
  expect(seriousWarnings(parseOrThrow('allow *\nblock delete_custmer when count(a in 1M) > 1'), { days: 7 })).toEqual(
    [],
  );
});

test.each([
  ['date <= "2026-08-31"', 'date < "2026-09-01"', 'allow', 'block'],
  ['"2026-08-31" >= date', '"2026-09-01" > date', 'allow', 'block'],
  ['time(date) <= time("2026-08-31")', 'time(date) < time("2026-09-01")', 'allow', 'block'],
  ['date > "2026-08-31"', 'date >= "2026-09-01"', 'block', 'allow'],
])('%s splits its day, and becomes %s', (written, meant, onTheDay, after) => {
  const text = `allow mail when ${written}`;
  const [warning, ...others] = problemsOf(text);
  expect([fixed(text, warning), others, problemsOf(fixed(text, warning))]).toEqual([
    `allow mail when ${meant}`,
    [],
    [],
  ]);
  const tests = [`${onTheDay} mail with {"date": "2026-08-31T15:00:00Z"}`, `${after} mail with {"date": "2026-09-01"}`];
  expect([failures(text, tests).length, failures(fixed(text, warning), tests)]).toEqual([1, []]);
});
