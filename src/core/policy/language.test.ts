import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decisionBy, draftBy } from '../../../tests/deciding';
import { explainDecision } from '../../policy/explain/explain';
import { NOT_CAPTURED } from '../call/observed-call';
import { runExpectations } from '../../policy/expectations';
import { formatDiagnostic } from '../syntax/diagnostic';
import { parseOrThrow } from '../syntax/parse';
import { parseWithAdvice } from '../../policy/mistakes/advice';
import { decide } from './decide';
import { History } from './history';

const LETS = 'let caps = {"gold": {"max": 9}, "Gold": {"max": 1}}\nlet twice = a * 2\nlet tools = ["curl", "ssh"]';
const CALL = { cwd: '/home/dev/shop', via: 'relay', labels: { customer: 'c-1' } };

async function truthOf(condition, args, call = {}) {
  const [allowing, asking] = await Promise.all(
    ['allow', 'ask'].map((effect) => decisionBy(`${effect} * when ${condition}\n${LETS}`, args, { ...CALL, ...call })),
  );
  expect([allowing.by, asking.by]).not.toContain('guard');
  if (allowing.error) return allowing.effect === 'block' && asking.effect === 'block' && 'error';
  return allowing.effect === 'allow' ? true : asking.effect === 'ask' ? 'unknown' : false;
}

test.each([
  ['twice = 4 and args.twice = 1', { a: 2, twice: 1 }, true],
  ['caps[tier].max = 9', { tier: 'gold' }, true],
  ['caps[tier] is missing', { tier: 'constructor' }, true],
  ['caps[tier] is missing', {}, 'unknown'],
  ['caps[tier].max = 9', { tier: 1 }, 'error'],
  ['a[length(a) - 1] = 3', { a: [1, 3] }, true],
  ['a[b] = 3', { a: [3], b: -1 }, 'error'],
  ['any(x in a: x > 1)', { a: [] }, false],
  ['every(x in a: x > 1)', { a: [] }, true],
  ['every(x in a: x.n > 1)', { a: [{ n: 2 }, {}] }, 'unknown'],
  ['every(x in a: x.n > 1)', { a: [{ n: 0 }, {}] }, false],
  ['any(x in a: x > 1)', { a: [2, '0'] }, 'error'],
  ['every(x in a: any(y in b: y = x))', { a: [1, 2], b: [2, 1, 3] }, true],
  ['any(x in a: any(x in x: x = 2))', { a: [[1], [2]] }, true],
  ['count(x in a: x.n > 1) >= 1', { a: [{ n: 2 }, {}] }, true],
  ['count(x in a: x.n > 1) > 2', { a: [{ n: 2 }, {}] }, false],
  ['count(x in a: x.n > 1) = 1', { a: [{ n: 2 }, {}] }, 'unknown'],
  [
    'sum(x in a: x.p * x.n) = 0.5',
    {
      a: [
        { p: 0.1, n: 3 },
        { p: 0.2, n: 1 },
      ],
    },
    true,
  ],
  ['sum(x in a: x.p) < 9', { a: [{ p: 1 }, {}] }, 'unknown'],
  ['min(a, 3) = 3 and max(a, 3) = 5', { a: 5 }, true],
  ['time(a) - time("2026-01-01") = 23h', { a: '2026-01-02T01:00+02:00' }, true],
  ['time(a) + 2 * 30m = time("2026-01-01T01:00:00Z")', { a: '2026-01-01 00:00:00' }, true],
  ...['2026-02-30', '1/2/2026', '2026-01-01T25:00', 1767225600].map((a) => [
    'time(a) > time("2020-01-01")',
    { a },
    'error',
  ]),
  [
    'hour(time(a), "Europe/Berlin") = 0 and weekday(time(a), "Europe/Berlin") = "Monday"',
    { a: '2026-07-05T22:30Z' },
    true,
  ],
  ['now() > time("2020-01-01")', {}, 'unknown'],
  ['a inside "."', { a: 'src/../README.md' }, true],
  ['a inside "."', { a: '/home/dev/shop/../shop-2/x' }, false],
  ['a like "**/.env*"', { a: 'config/./.env.local' }, true],
  ['host(a) like "*.example.com"', { a: 'https://API.example.com./x' }, true],
  ['host(a) like "*.example.com"', { a: 'https://a.example.com@evil.test/' }, false],
  ['host(a) = "evil.test"', { a: 'https://evil.test\\.example.com' }, true],
  ['host(a) = "example.com"', { a: 'example.com:8080' }, 'error'],
  ['a contains text "fraud"', { a: 'suspected fraud' }, true],
  ['a contains text "fraud"', { a: ['suspected fraud'] }, 'error'],
  ['via() = "relay" and cwd() ends with "shop" and label("customer") = "c-1" and label("x") is missing', {}, true],
  ['runs "rm" or touches "**" or runs only ["ls"]', { command: 'rm x' }, false],
  ['a <= 100', { a: 1, A: 999 }, 'error'],
  ['a.sku = "x"', { a: { sku: 'x', ſKU: 'y' } }, 'error'],
  ['any(x in a: x.n > 1)', { a: [{ n: 1, N: 9 }] }, 'error'],
  ['a is present and a > 100', { A: 999 }, 'unknown'],
  ['a <= 100', { a: 1, b: 1, B: 2 }, true],
  ['a matches "\\\\w.{0,1000}\\\\d{9}"', { a: 'x'.repeat(100_000) }, 'error'],
  ['a[*] matches "\\\\w.{0,1000}\\\\d{9}"', { a: ['x'.repeat(50), ' '.repeat(3000), ' '.repeat(3000)] }, 'error'],
  ['a matches "\\\\w.{0,1000}\\\\d{9}"', { a: 'x 123456789' }, true],
  ['a matches "^.{0,1000}$" or a matches "\\\\d{9}"', { a: 'x'.repeat(100_000) }, false],
])('%s, case %#', async (condition, args, truth) => {
  expect(await truthOf(condition, args)).toBe(truth);
});

test('the steps of nested lists multiply, up to the limit', async () => {
  // An element costs the whole body's size, about 400 steps, though the sum is never reached.
  const condition = `any(x in a: any(y in a: any(z in a: x = z or x${' + y'.repeat(400)} = z)))`;
  const [within, past] = [{ a: Array(28).fill(1) }, { a: Array(30).fill(1) }];
  expect(await truthOf(condition, within)).toBe(true);
  expect(await truthOf(condition, past)).toBe('error');
  expect((await decisionBy(`allow * when ${condition}`, past)).error).toContain('10,000,000 steps');
});

test.each([
  ['runs "git push"', 'cd x && git push', true],
  ['runs ["curl"]', 'echo curl', false],
  ['runs tools', 'ssh host', true],
  ['runs only ["ls", "cat"]', 'ls | cat', true],
  ['writes outside "."', 'echo 1 > ../x', true],
  ['touches ["**/.env*"]', 'cat $f', 'unknown'],
  ['surely touches ["**/.env*"]', 'cat $f', false],
])('%s on %s is %s', async (condition, command, truth) => {
  expect(await truthOf(condition, { command }, { operation: 'Bash' })).toBe(truth);
});

test('a twin of an argument that a clause reads blocks', async () => {
  const decision = await decisionBy('allow pay when small()\nsmall() if argument("n", N), N < 5', { n: 1, N: 99 });
  expect(decision).toMatchObject({ effect: 'block', error: expect.stringContaining('letter case') });
});

/** Each test of `a`, and whether a value is of a type that it takes. */
const isText = (a) => typeof a === 'string';
const isNumber = (a) => typeof a === 'number';
const isNumbers = (a) => Array.isArray(a) && a.every((each) => each === null || isNumber(each));
const WORDS = [
  ['twice > 3', isNumber],
  ['min(a, 1) < 1', isNumber],
  ['max(1, a) > 1', isNumber],
  ['caps[a].max > 1', isText],
  ['any(x in a: x > 1)', isNumbers],
  ['every(x in a: x > 1)', isNumbers],
  ['count(x in a: x > 1) > 0', isNumbers],
  ['sum(x in a: x) > 1', isNumbers],
  ['time(a) > time("2020-01-01")', isText],
  ['hour(time(a), "UTC") > 3', isText],
  ['weekday(time(a), "UTC") = "Monday"', isText],
  ['host(a) like "*.example.com"', isText],
  ['a inside "/srv"', isText],
  ['a like "**/x"', isText],
  ['a contains text "x"', isText],
];

test('with every new word, a missing value is unknown and a mistyped one is an error', async () => {
  const holds = async ([condition, takes], not, a) => {
    const truth = await truthOf(`${not} (${condition})`, a === undefined ? {} : { a });
    if (a === undefined || a === null) expect(truth).toBe('unknown');
    else if (!takes(a)) expect(truth).toBe('error');
  };
  const value = fc.oneof(
    fc.constantFrom(undefined, null),
    fc.integer(),
    fc.string(),
    fc.boolean(),
    fc.array(fc.oneof(fc.nat(3), fc.string())),
    fc.constant({ x: 1 }),
  );
  await fc.assert(fc.asyncProperty(fc.constantFrom(...WORDS), fc.constantFrom('', 'not'), value, holds), {
    seed: 3,
    numRuns: 400,
  });
});

test('no masked value shows through a let, a function or a list', async () => {
  const lets = 'mask pin, at, url, box\nlet p = pin\nlet q = p + 1\nlet names = {"7351": "ana"}\nlet all = box.list';
  const tests = [
    ...[
      'p > 1',
      'q > 1',
      'max(q, 2) > 1',
      'min(p, 9999) = n',
      'names[box.key] = "bo"',
      'names[box.key] > 1',
      'p starts with "x"',
    ],
    ...[
      'time(at) > time("2020-01-01")',
      'hour(time(at), "UTC") > 1',
      'weekday(time(at), "UTC") = "Monday"',
      'time(url) > now()',
    ],
    ...[
      'host(url) = "x"',
      'host(at) = "x"',
      'url inside "/srv"',
      'any(x in all: x > 1)',
      'every(x in all: x < 1)',
      'any(x in all: x = "a")',
    ],
    ...[
      'any(x in open: x < q)',
      'any(x in open: any(y in all: x + y > 1))',
      'sum(x in all: x) > 1',
      'count(x in all: x > 1) > 0',
    ],
    ...['any(x in box.rows: x.m > 1)', 'count(x in box.rows: x.m > 1) = 1', 'open[p] = 1', 'all[0].deep = 1'],
  ];
  const args = {
    pin: 7351,
    at: '2031-07-09T17:00',
    url: 'https://h7351.test/',
    n: 5,
    open: [1],
    box: { key: '7351', list: [7351, 7352], rows: [{ k: 7351 }, { m: 7351 }] },
  };
  const shows = async (effect, not, first, joint, second) => {
    const { decision } = await draftBy(`${effect} pay when ${not} ${first} ${joint} ${second}\n${lets}`, args);
    expect(decision.by).not.toBe('guard');
    expect(JSON.stringify(decision)).not.toMatch(/735\d|1470|2031|17\b|Wednesday|ana\b/);
  };
  const one = fc.constantFrom(...tests);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('allow', 'block'),
      fc.constantFrom('', 'not'),
      one,
      fc.constantFrom('and', 'or'),
      one,
      shows,
    ),
    { seed: 7, numRuns: 300 },
  );
});

test.each([
  ['every(x in a: x.n < 5)', { a: [{ n: 1 }, { n: 7 }] }, 'for x = a[1], x.n = 7, not < 5'],
  ['any(x in a: x > 5)', { a: [1] }, 'x > 5 holds for no x in a = [1]'],
  ['time(a) - time("2026-01-01") < 1d', { a: '2026-01-03T04:00' }, 'time(a) - time("2026-01-01") = 2d 4h, not < 1d'],
  [
    'answer(get in this run).n > 1',
    {},
    'answer(get in this run).n is missing, so answer(get in this run).n > 1 is unknown',
  ],
  ['a inside "/srv"', { a: '/etc' }, 'a = "/etc", not inside "/srv"'],
])('%s says why it did not apply', async (condition, args, why) => {
  expect((await decisionBy(`allow pay when ${condition}`, args)).tried).toEqual([{ line: 1, why }]);
});

test('a call meets the rules above the sections, then those of the first section that names its agent', async () => {
  const text =
    'default ask\nblock wipe because "Never."\nfor support-*, "the bot"\ndefault block\nallow get\nfor support-1, new\nallow pay';
  const decided = async (agent, operation) => {
    const { effect, tried, because } = await decisionBy(text, {}, { agent, operation });
    return [effect, tried.map(({ line }) => line), because];
  };
  expect(await decided('new', 'wipe')).toEqual(['block', [], 'Never.']);
  expect(await decided('the bot', 'get')).toEqual(['allow', [2], undefined]);
  expect(await decided('support-1', 'pay')).toEqual(['block', [2, 5], undefined]);
  expect(await decided('new', 'get')).toEqual(['ask', [2, 7], undefined]);
  expect(await decided('other', 'pay')).toEqual(['ask', [2], undefined]);
});

test.each([
  ['n <= answer(get with their id = order in this run).total', 'with {"id": 1} answered {"total": 9}', 'allow'],
  ['n <= answer(get with their id = order in this run).total', 'with {"id": 2} answered {"total": 9}', 'block'],
  ['n <= answer(get in 1h).total', 'answered "{\\"total\\": 9}" 59m ago', 'allow'],
  ['n <= answer(get in 1h).total', 'answered {"total": 9} 1h ago', 'block'],
  ['n <= answer(get in 1h).total', 'answered {"total": 9} after get answered {"total": 1} failed', 'allow'],
  ['n <= answer(get in 1h).total', 'answered {"total": 9} after get answered {"total": 1}', 'block'],
  ['answer(get in 1h).total is missing', 'answered "Error: no such order"', 'allow'],
  ['answer(get where it.x > 1 in 1h) is present', 'with {"x": 2} answered 1 after get answered 2', 'block'],
  [
    'count(get with same order, n in this run) = 1',
    'with {"order": 1, "n": 5} after get with {"order": 1, "n": 6}',
    'allow',
  ],
  ['count(get where it.x > 1 in 1h) < 2', 'after get with {"x": 0}', 'allow'],
  ['count(get where it.x > 1 in 1h) < 1', 'after get with {"x": 0}', 'block'],
  ['count(get where it.x > 1 in 1h) < 2', 'with {"x": "5"}', 'allow'],
  ['not count(get where it.x > 1 in 1h) >= 1', 'with {"x": "5"}', 'block'],
  ['count(* where it.outcome is missing in this run) = 0', 'failed', 'allow'],
  ['sum(x of get in 1h) < 9', 'with {"x": 1, "X": 99}', 'block'],
  [
    'count(get where any(i in it.answer.items: i.n = 2) and it.service = "s" in 1h) = 1',
    'on s answered {"items": [{"n": 2}]}',
    'allow',
  ],
  [
    'count(* where it touches "**/secrets/**" in this run) = 1',
    'after Bash with {"command": "cat /a/secrets/b"}',
    'allow',
  ],
])('allow when %s, after get %s', (condition, after, effect) => {
  const [{ decision }] = runExpectations(
    parseOrThrow(`allow pay when ${condition}\nexpect allow pay with {"order": 1, "n": 5} after get ${after}`),
  );
  expect([decision.effect, decision.by === 'guard']).toEqual([effect, false]);
});

describe('an explanation never changes a decision into another that sends', () => {
  const policy = parseOrThrow('block pay');
  const action = { service: 's', operation: 'pay', agent: 'a', arguments: {} };
  const decided = (explain) =>
    decide(
      policy,
      { action, stored: { value: action, masked: [], cut: [] } },
      { history: new History(policy), seen: 0, imported: false },
      explain,
    ).value;

  test.each([
    ['by what it returns', () => ({ value: { tried: [], effect: 'allow' }, masked: [], cut: [] })],
    ['by changing what it is given', (_, evaluation) => void (evaluation.effect = 'allow')],
    ['by failing', () => JSON.parse('{')],
  ])('%s', (_, explain) => expect(decided(explain).effect).toBe('block'));
});

test.each([
  ['block a when amount > 5m', 'needs a duration'],
  ['block a when created < now()', 'needs a time'],
  ['block a when now() + now() > now()', 'There is no "a time + a time"'],
  ['block a when hour(now(), "Berlin") > 1', 'not a time zone'],
  ['block a when weekday(now(), "UTC") = "Sat"', 'is never "Sat"'],
  ['block a when count(b where it.outcome = "success" in 1d) > 0', 'is never "success"'],
  ['block a when count(b where amount > 1 in 1d) > 0', 'Write it.amount'],
  ['let n = amount\nblock a when count(b where it.x > n in 1d) > 0', 'reads only the earlier call'],
  ['block a when it runs "x"', 'only in a "where"'],
  ['block a when answer(b).x = 1', 'Line 1'],
  ['let a = a + 1', 'write args.a'],
  ['let a = 1\nlet a = 2', 'already a "let a" line'],
  ['let b = answer(c in 1d)\nblock a when b.items[*].n > 1', 'any(x in LIST: TEST)'],
  [Array.from({ length: 40 }, (_, at) => `let a${at + 1} = a${at} + a${at}`).join('\n'), 'too large'],
])('%s is refused', (text, message) => {
  expect(formatDiagnostic(parseWithAdvice(text).diagnostics[0])).toContain(message);
});

test.each(['any(x in open: x = pin)', 'open[*] = pin'])(
  '%s does not show which element a masked value equals',
  async (condition) => {
    for (const rule of [`allow pay when ${condition}`, `allow pay when not ${condition}`]) {
      const decision = await decisionBy(`${rule}\nmask pin`, { pin: 77, open: [55, 66, 77] });
      expect(JSON.stringify([decision.values, decision.tried])).not.toMatch(/= 77|:77|\[2\]/);
    }
  },
);

test('of a call whose arguments were not captured, only a rule that reads them cannot be tried', () => {
  const action = { service: 's', operation: 'pay', agent: 'a', arguments: NOT_CAPTURED };
  const decided = (text) => {
    const policy = parseOrThrow(text);
    const past = { history: new History(policy), seen: 0, imported: true };
    return decide(policy, { action, stored: { value: action, masked: [], cut: [] } }, past, explainDecision).value;
  };
  expect(decided('allow pay when agent = "a"').effect).toBe('allow');
  for (const text of ['allow pay when n is missing', 'allow pay when not big()\nbig() if argument("n", N), N > 1'])
    expect(decided(text)).toMatchObject({ effect: 'block', error: expect.stringContaining('not captured') });
});
