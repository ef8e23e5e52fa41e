import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { addSeen } from '../../journal/search/seen-arguments';
import { summarize } from '../../journal/search/summary';
import { SHOP_POLICY } from '../../connections/shop/policy';
import { decide } from '../../core/policy/decide';
import { History } from '../../core/policy/history';
import { explainDecision } from '../explain/explain';
import { formatDiagnostic } from '../../core/syntax/diagnostic';
import { parsePolicy } from '../../core/syntax/parse';
import { spellPath } from './spell-path';
import { warningsFor } from './warnings';

function policyOf(text) {
  const parsed = parsePolicy(text);
  if (!parsed.ok) throw new Error(formatDiagnostic(parsed.diagnostics[0]));
  return parsed.policy;
}

const warnings = (text, setup = {}) => warningsFor(policyOf(text), { recorded: new Map(), webhooks: [], ...setup });
const fixed = (text, { fix }) => text.slice(0, fix.from) + fix.insert + text.slice(fix.to);

test('the first policy has none', () => expect(warnings(SHOP_POLICY)).toEqual([]));

describe('a rule that never applies', () => {
  test.each([
    ['allow *', 'block pay when a > 5'],
    ['allow get_*', 'block get_order, get_*_secret'],
    ['allow *_*', 'ask a*b_c*'],
    ['allow pay when a > 5', 'allow pay WHEN (a>5)'],
    ['allow pay when a <= 5000', 'allow pay when a < 100 and b = 1'],
    ['ask pay when a > 100', 'block pay when a > 500'],
    ['block pay when 100 < a', 'allow pay when not a <= 100'],
    ['block pay when a in [1, 2, 3]', 'ask pay when a = 1 or a = 3'],
    ['block pay when a != "x"', 'ask pay when not a in ["x", "y"]'],
    ['block pay when a > 5', 'allow pay when a is missing'],
    ['allow pay when a is present', 'allow pay when a > 5'],
    ['allow pay when agent = "x"', 'block pay when agent = "x"'],
    ['allow pay when a starts with "/tmp"', 'allow pay when a starts with "/tmp/x"'],
    ['ask pay when count(pay in 1h) > 5', 'block pay when count(pay in 60m) > 9'],
    ['block pay when a[*] > 5', 'ask pay when a[*] > 5 and b = 1'],
  ])('%s, then %s', (earlier, later) => {
    expect(warnings(`${earlier}\n${later}`)).toMatchObject([{ line: 2, message: expect.stringContaining('line 1') }]);
  });

  test.each([
    ['allow get_*', 'block get*'],
    ['allow get_*', 'block get_order, pay'],
    ['allow pay when a > 5', 'ask pay'],
    // The later rule still takes the calls that leave the value out.
    ['allow pay when a > 5', 'block pay when a > 5'],
    ['allow pay when a is present', 'ask pay when a > 5'],
    ['allow pay when run = "r"', 'block pay when run = "r"'],
    ['block pay when a > 5', 'allow pay when a >= 5'],
    ['block pay when a > 5', 'ask pay when a > 9 or b = 1'],
    ['block pay when a > 5 and b = 1', 'ask pay when a > 9'],
    ['block pay when a[*] > 5', 'ask pay when not a[*] <= 5'],
    ['ask pay when count(pay in 1h) > 5', 'block pay when count(pay in 2h) > 9'],
    ['allow pay when count(pay where it.a > 1 in 1h) > 5', 'block pay when count(pay where it.a > 1 in 1h) > 5'],
    ['ask pay when count(pay where it.a > 1 in 1h) > 5', 'block pay when count(pay in 1h) > 9'],
    ['allow pay when answer(get in 1h) = 1', 'block pay when answer(get in 1h) = 1'],
    ['allow pay when label("a") = "b"', 'block pay when label("a") = "b"'],
    ['let a = 1\nallow pay when a > 5', 'allow pay when args.a > 5'],
    ['for a\nallow *', 'for b\nblock pay'],
  ])('not %s, then %s', (earlier, later) => expect(warnings(`${earlier}\n${later}`)).toEqual([]));

  test.each([
    ['allow *\nfor a\nblock pay', 3],
    ['for a\nallow *\nblock pay', 3],
    ['let n = a + 1\nask pay when n > 5\nblock pay when n > 9', 3],
    ['for a-*\nallow *\nfor a-1\nblock pay', 3],
  ])('%j has one on line %i', (text, line) => {
    expect(warnings(text)).toMatchObject([{ line, message: expect.stringContaining('never applies') }]);
  });

  test('names each rule that takes some of its operations', () => {
    expect(warnings('allow a\nask b\nblock b, a')[0].message).toContain('lines 1 and 2 decide');
  });

  test('never decides a call', () => {
    const tests = ['> 1', '>= 1', '< 2', '<= 0', '= 1', '!= 1', 'in [0, 2]', 'is missing', 'is present'];
    const { condition } = fc.letrec((tie) => ({
      condition: fc.oneof(
        { maxDepth: 2 },
        fc.tuple(fc.constantFrom('a', 'a', 'b'), fc.constantFrom(...tests)).map((parts) => parts.join(' ')),
        tie('condition').map((part) => `not (${part})`),
        fc
          .tuple(tie('condition'), fc.constantFrom('and', 'or'), tie('condition'))
          .map((parts) => `(${parts.join(' ')})`),
      ),
    }));
    const rule = fc
      .tuple(fc.constantFrom('allow', 'ask', 'block'), fc.constantFrom('*', 'x*', '*y', 'xy', 'x, y'), condition)
      .map(([effect, operations, when]) => `${effect} ${operations} when ${when}`);
    const values = [null, -1, 0, 0.5, 1, 1.5, 2, 3];
    let warned = 0;
    const property = fc.property(fc.array(rule, { minLength: 2, maxLength: 4 }), (rules) => {
      const lines = warnings(rules.join('\n')).map(({ line }) => line);
      if (lines.length === 0) return;
      warned++;
      const policy = policyOf(rules.join('\n'));
      const moment = { history: new History(policy), seen: 0, imported: false };
      const deciding = new Set();
      for (const operation of ['x', 'y', 'xy', 'z']) {
        for (const [a, b] of values.flatMap((a) => values.map((b) => [a, b]))) {
          const action = { service: 's', agent: 'g', operation, arguments: { a, b } };
          deciding.add(
            decide(policy, { action, stored: { value: action, masked: [], cut: [] } }, moment, explainDecision).value
              .rule?.line,
          );
        }
      }
      expect(lines.filter((line) => deciding.has(line))).toEqual([]);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
    expect(warned).toBeGreaterThan(50);
  });
});

describe('an argument that no recorded call has', () => {
  const recorded = new Map();
  const calls = [
    ['pay', { amount: 1, items: [{ price: 2 }], customer: { tier: 'a' }, credentials: '[masked]' }],
    ['look', { order_id: 'o-1' }],
  ];
  const records = calls.map(([operation, args], seq) =>
    sampleRecord(seq + 1, { action: { operation, arguments: args } }),
  );
  addSeen(recorded, summarize(bytesOf(records)));

  test.each([
    ['block pay when amuont > 5', 'block pay when amount > 5'],
    ['block pay when tier = "a"', 'block pay when customer.tier = "a"'],
    ['block pay when customer.tier = gold', 'block pay when customer.tier = "gold"'],
    ['block p* when items.price > 5', 'block p* when items[*].price > 5'],
    ['block look when sum(Amount of pay in 1d) > 5', 'block look when sum(amount of pay in 1d) > 5'],
  ])('%s', (text, meant) => {
    expect(warnings(text, { recorded }).map((warning) => fixed(text, warning))).toEqual([meant]);
  });

  test('is looked for in both calls of "with same"', () => {
    const [warning] = warnings('block pay when count(look with same order_id in 1d) = 0', { recorded });
    expect(warning.message).toBe('No recorded call of pay has "order_id" (1 call recorded).');
  });

  test.each([
    'block pay when items[3].price > 5 and length(items) > 1 and agent = "x"',
    'allow * when amount > 5',
    'block never_called when anything = 1',
    'block pay when credentials.user = "root"',
  ])('not %s', (text) => expect(warnings(text, { recorded })).toEqual([]));

  test('not when there were too many paths to list', () => {
    const some = new Map([['pay', { ...recorded.get('pay'), complete: false }]]);
    expect(warnings('block pay when other = 1', { recorded: some })).toEqual([]);
  });
});

test('a webhook with no address', () => {
  const text = 'block pay notify ops, securty\nnotify finance on failed';
  const [slip, absent, ...others] = warnings(text, { webhooks: ['ops', 'security'] });
  expect(fixed(text, slip)).toContain('notify ops, security');
  expect(absent).toMatchObject({ line: 2, column: 8, help: 'Add it in Settings.' });
  expect(others).toEqual([]);
});

test.each([
  ['count(a with same api_key in 1d)', '', true],
  ['count(a with same api_key in 1d)', 'unmask api_key', false],
  ['count(a with same credentials.user in 1d)', '', true],
  ['count(a with same customer.phone in 1d)', 'mask customer', true],
  ['count(a with same customer in 1d)', 'mask customer.phone', true],
  ['count(a with same customer.id in 1d)', 'mask customer.phone', false],
  ['count(a with same customer.id in 1d)', 'mask customer\nunmask customer.id', false],
  ['count(a with same idempotency_key in 1d)', '', false],
  ['sum(items[0].price of a in 1d)', 'mask items[*].price', true],
  ['sum(max_tokens of a in 1d)', '', false],
])('%s with "%s" is over a masked value: %s', (term, masking, isMasked) => {
  expect(warnings(`block a when ${term} > 1\n${masking}`)).toHaveLength(isMasked ? 1 : 0);
});

test('a spelt path is read back as the same path', () => {
  const key = fc.oneof(fc.constantFrom('agent', 'args', 'arguments', 'TRUE', 'not', 'count', 'in', 'a-b'), fc.string());
  const path = fc
    .tuple(key, fc.array(fc.oneof(key, fc.nat(3)), { maxLength: 2 }))
    .map(([first, rest]) => [first, ...rest]);
  const property = fc.property(path, (steps) => {
    expect(policyOf(`block a when ${spellPath(steps)} is missing`).rules[0].condition.of.path).toEqual([
      'arguments',
      ...steps,
    ]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('a misspelt path after remember is put right', () => {
  const services = [{ name: 'mail', operations: [{ name: 'send', schema: { properties: { recipient: {} } } }] }];
  const text = 'ask send remember recipent';
  expect(warnings(text, { services }).map((warning) => fixed(text, warning))).toEqual(['ask send remember recipient']);
});
