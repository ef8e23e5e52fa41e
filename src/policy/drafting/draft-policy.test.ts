import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sampleRecord } from '../../../tests/sample-records';
import { hasShared, shared } from '../../../tests/shared-files';
import { runExpectations } from '../expectations';
import { parseOrThrow } from '../../core/syntax/parse';
import { warningsOfText } from '../warnings/warnings';
import { draftPolicy, questionsPerHundred } from './draft-policy';
import { Evidence } from './evidence';
import { soundsLikeRead } from './names';

/** Each call is an operation, its arguments, and whatever else of its action and outcome differs. */
function evidenceOf(runs) {
  const evidence = new Evidence();
  for (const [run, calls] of runs.entries()) {
    for (const [operation, args, { outcome = { status: 'ok' }, ...action } = {}] of calls)
      evidence.add(sampleRecord(1, { action: { operation, arguments: args, run: `r-${run}`, ...action }, outcome }));
  }
  return evidence;
}

const resultsOf = (text, tests = []) =>
  runExpectations(parseOrThrow(text + tests.map((each) => `expect ${each}\n`).join('')));
const failures = (text, tests?) =>
  resultsOf(text, tests).flatMap(({ passed, expectation }) => (passed ? [] : expectation.text));
const rulesOf = (text) => parseOrThrow(text).rules.map((rule) => rule.text);

const customer = JSON.stringify({ customer: { email: 'ana@example.com', tier: 'gold' } });
const shopRuns = Array.from({ length: 12 }, (_, run) => [
  ...(run === 0 ? [] : [['get_order', { id: `o-${run}` }, { outcome: { status: 'ok', answer: customer } }]]),
  ['refund', { order_id: `o-${run}`, amount: 100 + run, how: run % 2 ? 'card' : 'cash', ...(run < 4 && { fee: 3 }) }],
]);

test('a draft allows reads, and asks about writes that follow their lookup and keep within round limits', () => {
  const text = draftPolicy(evidenceOf(shopRuns), { mask: [['pin']], unmask: [] });
  const looked = 'after get_order with {"id": "o"}';
  const refund = (more) => `refund with {"order_id": "o", "amount": 200, "how": "card"${more}}`;
  expect(
    failures(text, [
      'allow get_order',
      'block get_secret',
      `ask ${refund('')} ${looked}`,
      `block ${refund('')}`,
      `block ${refund('')} ${looked} failed`,
      `ask ${refund(', "fee": 5')} ${looked}`,
      `block ${refund(', "fee": 6')} ${looked}`,
      `block ${refund('').replace('200', '201')} ${looked}`,
      `block ${refund('').replace('200', '-1')} ${looked}`,
      `block ${refund('').replace('card', 'wire')} ${looked}`,
    ]),
  ).toEqual([]);
  expect(resultsOf(text).length).toBeGreaterThan(2);
  expect(warningsOfText(parseOrThrow(text))).toEqual([]);
  const prose = text.replaceAll('\n# ', ' ');
  for (const words of ['11 of 12 followed a lookup', 'Seen is not safe', '100 runs would raise about 100 questions'])
    expect(prose).toContain(words);
  expect(text).toContain('\nmask customer.email, pin\n');
  expect(text).not.toMatch(/ana@|o-\d/);
});

test.each([
  { status: 'error' },
  { status: 'unknown' },
  { status: 'not-sent' },
  { status: 'ok', answer: 'Error: no such order' },
  { status: 'ok', answer: '{"error": "no such order"}' },
])('it learns nothing from a call that ended %j', (outcome) => {
  const failed = [
    ['get_order', { id: 'o-0' }, { outcome }],
    ['refund', { order_id: 'o-0', amount: 9e6, how: 'wire' }, { outcome }],
    ['drop_all', {}, { outcome }],
  ];
  const text = draftPolicy(evidenceOf(shopRuns.with(0, [...failed, ...shopRuns[0]])));
  expect(rulesOf(text)).toEqual(rulesOf(draftPolicy(evidenceOf(shopRuns))));
  expect(text).toContain('11 of 12');
  expect(draftPolicy(evidenceOf([failed]))).toBeUndefined();
});

test('each agent has a section, and gets nothing of another', () => {
  const text = draftPolicy(
    evidenceOf([
      [['get_a', {}, { agent: 'one' }]],
      [['WebFetch', { url: 'https://a.example/x' }, { agent: 'no two' }]],
    ]),
  );
  const fetching = (host) => `WebFetch by "no two" with {"url": "https://${host}/"}`;
  const tests = [
    'allow get_a by one',
    'block get_a by "no two"',
    `allow ${fetching('a.example')}`,
    `ask ${fetching('b.example')}`,
  ];
  expect(failures(text, tests)).toEqual([]);
});

test('many agents share one set of rules', () => {
  const runs = shopRuns.map((calls, at) =>
    calls.map(([name, args, rest]) => [name, args, { ...rest, agent: `file-${at}` }]),
  );
  expect(rulesOf(draftPolicy(evidenceOf(runs)))).toEqual(rulesOf(draftPolicy(evidenceOf(shopRuns))));
});

test('a coding agent’s draft goes by what its calls do', () => {
  const cwd = '/home/dev/shop';
  const calls = [
    ['Bash', { command: 'cd src && ls -la | head' }, { cwd }],
    ['Bash', { command: 'git status; npm test' }, { cwd }],
    ['Read', { file_path: `${cwd}/a.ts` }, { cwd }],
    ['Edit', { file_path: `${cwd}/a.ts` }, { cwd }],
  ];
  const evidence = evidenceOf([calls]);
  const bash = (command) => `Bash in "${cwd}" with ${JSON.stringify({ command })}`;
  const file = (tool, path) => `${tool} in "${cwd}" with {"file_path": "${path}"}`;
  expect(
    failures(draftPolicy(evidence), [
      ...['ls src', 'git status | head'].map((command) => `allow ${bash(command)}`),
      ...['npm test', 'ls > out', 'ls; git push', 'head .env', 'cat a'].map((command) => `ask ${bash(command)}`),
      `allow ${file('Read', 'b.ts')}`,
      `ask ${file('Read', '.env')}`,
      `ask ${file('Edit', 'b.ts')}`,
      `block ${file('Edit', '../.bashrc')}`,
      `block ${file('Write', '.env')}`,
    ]),
  ).toEqual([]);
  expect(questionsPerHundred(evidence)).toEqual({ questions: 200, per: 'runs' });
});

test.each([
  'get_refund',
  'listOrders',
  'mcp__bank__get_balance',
  'WebSearch',
  'github_list_issues',
  'search_and_list',
  'get_terms_and_conditions',
  'get_merge_request',
])('%s sounds like a read', (name) => expect(soundsLikeRead(name)).toBe(true));
test.each([
  'get_or_create_user',
  'find_and_modify',
  'fetch_and_merge',
  'findOneAndUpsert',
  'get_order_then_ship',
  'check_and_process',
  'read_write_file',
  'delete_list',
  'check_out',
  'search_replace',
  'query',
  'wipe_list',
  'purge_search_index',
])('%s does not', (name) => expect(soundsLikeRead(name)).toBe(false));

test('whatever the names and values, a draft parses and its tests pass', () => {
  const name = fc.oneof(
    fc.constantFrom(
      'get_x',
      'when',
      'in',
      'a*',
      'x.',
      'agent',
      'it',
      'any',
      '"\n#',
      '\u202e',
      '__proto__',
      'x_id',
      'email',
      'runs',
    ),
    fc.string({ maxLength: 4 }),
  );
  const value = fc.oneof(
    fc.integer({ min: -9, max: 999 }),
    fc.constantFrom('a', 'b', null, 0.5),
    fc.array(fc.dictionary(name, fc.nat(9), { maxKeys: 2 }), { maxLength: 2 }),
  );
  const call = fc.tuple(
    name,
    fc.dictionary(name, value, { maxKeys: 3 }),
    fc.record({ agent: fc.constantFrom('a', 'a', 'by') }),
  );
  fc.assert(
    fc.property(fc.array(call, { minLength: 1, maxLength: 5 }), (calls) => {
      const text = draftPolicy(evidenceOf(Array(6).fill([['get_x', { x_id: 1 }, { agent: 'a' }], ...calls])));
      expect(failures(text)).toEqual([]);
    }),
    { seed: 3, numRuns: 150 },
  );
});

test('what is kept of a journal stops growing', () => {
  const sizeAfter = (runs) => {
    const calls = (run) => [
      ['get_x', { x_id: `id-${run}` }],
      [`do_${run}`, {}],
      ['pay', { [`key_${run}`]: run }],
    ];
    const evidence = evidenceOf(Array.from({ length: runs }, (_, run) => calls(100_000 + run)));
    return JSON.stringify(evidence, (_, value) => (value instanceof Map ? [...value] : value)).length;
  };
  expect(sizeAfter(8000) / sizeAfter(4000)).toBeLessThan(1.01);
});

describe.skipIf(!hasShared)('drafted from half of the airline’s runs', () => {
  const callsOf = ({ traj }) =>
    traj.flatMap(({ tool_calls: calls }, at) =>
      (calls ?? []).map(({ function: { name, arguments: args } }, nth) => [
        name,
        JSON.parse(args),
        { outcome: { status: 'ok', answer: traj[at + 1 + nth]?.content } },
      ]),
    );
  const decisionsOf = (text, runs) => {
    const said = ([operation, args]) => `${operation} with ${JSON.stringify(args)}`;
    const tests = runs.flatMap((calls) =>
      calls.map((call, at) => `allow ${[call, ...calls.slice(0, at)].map(said).join(' after ')}`),
    );
    return resultsOf(text, tests)
      .slice(-tests.length)
      .map(({ decision }) => decision.effect);
  };

  test.for([
    ['the first', (at) => at < 100],
    ['the last', (at) => at >= 100],
    ['every other', (at) => at % 2 === 0],
    ['those of half of the tasks', (at) => at % 50 < 25],
  ])('%s, it is under 60 lines and blocks at most a twentieth of the other calls', ([, isLearned]) => {
    const runs = JSON.parse(readFileSync(shared('data/tau-bench-airline/gpt-4o-airline.json'), 'utf8')).map(callsOf);
    const text = draftPolicy(evidenceOf(runs.filter((_, at) => isLearned(at))));
    const effects = decisionsOf(
      text,
      runs.filter((_, at) => !isLearned(at)),
    );
    expect(text.split('\n').length).toBeLessThan(60);
    expect(failures(text)).toEqual([]);
    expect(effects.filter((effect) => effect === 'block').length).toBeLessThanOrEqual(0.05 * effects.length);
  });
});
