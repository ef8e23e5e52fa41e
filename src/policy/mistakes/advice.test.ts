import { describe, expect, test } from 'vitest';
import { formatDiagnostic } from '../../core/syntax/diagnostic';
import { parseWithAdvice } from './advice';

const errorsOf = (text) => parseWithAdvice(text).diagnostics ?? [];
const when = (condition) => `allow pay when ${condition}`;

describe('a likely slip has a fix', () => {
  test.each([
    ...[
      ['amount => 5', 'amount >= 5'],
      ['amount =< 5', 'amount <= 5'],
      ['amount ≥ 5', 'amount >= 5'],
      ['amount <> 5', 'amount != 5'],
      ['amount === 5', 'amount = 5'],
      ['a = 1 && b = 2', 'a = 1 and b = 2'],
      ['a = 1||b = 2', 'a = 1 or b = 2'],
      ['!(a = 1)', 'not (a = 1)'],
      ['a = 1 adn b = 2', 'a = 1 and b = 2'],
      ['a = 1 b = 2', 'a = 1 and b = 2'],
      ["tier = 'gold'", 'tier = "gold"'],
      ['tier = “gold”', 'tier = "gold"'],
      ['tier is "gold"', 'tier = "gold"'],
      ['tier in [gold]', 'tier in ["gold"]'],
      ['tier not in ["a"]', 'not tier in ["a"]'],
      ['tier is mising', 'tier is missing'],
      ['tier is not missing', 'tier is present'],
      ['tier = null', 'tier is missing'],
      ['tier contians "a"', 'tier contains "a"'],
      ['tier startsWith "a"', 'tier starts with "a"'],
      ['urgent', 'urgent = true'],
      ['amount > 5,000', 'amount > 5000'],
      ['amount > 1_000_000', 'amount > 1000000'],
      ['amount > "5000"', 'amount > 5000'],
      ['amount > $50', 'amount > 50'],
      ['0 < amount <= 5', '0 < amount and amount <= 5'],
      ['amount between 1 and 5', 'amount >= 1 and amount <= 5'],
      ['amount > .5', 'amount > 0.5'],
      ['id = 12345678901234567890', 'id = "12345678901234567890"'],
      ['items.0.id = 1', 'items[0].id = 1'],
      ['len(items) > 1', 'length(items) > 1'],
      ['agent.name = "a"', 'args.agent.name = "a"'],
      ['cuont(pay in 1d) > 1', 'count(pay in 1d) > 1'],
      ['count(pay in 2w) > 1', 'count(pay in 14d) > 1'],
      ['count(pay in the last 24 hours) > 1', 'count(pay in 24h) > 1'],
      ['a matches "\\d+"', 'a matches "\\\\d+"'],
      ['a matches "\\brm"', 'a matches "\\\\brm"'],
      ['a = 1;', 'a = 1'],
      ['a = 1 // why', 'a = 1 # why'],
    ].map((pair) => pair.map(when)),
    ['blok pay', 'block pay'],
    ['deny pay when a = 1', 'block pay when a = 1'],
    ['defualt block', 'default block'],
    ['default deny', 'default block'],
    ['block pay wehn a = 1', 'block pay when a = 1'],
    ['block pay if a = 1', 'block pay when a = 1'],
    ['block pay refund', 'block pay, refund'],
    ['block pay.', 'block pay'],
    ['block pay\u200b', 'block pay'],
    ['ask pay within 5 minutes', 'ask pay within 5m'],
    ['ask pay within 5min', 'ask pay within 5m'],
    ['notify ops on refsued', 'notify ops on refused'],
    ['notify ops on timed-out', 'notify ops on timed out'],
    ['allow a\n  block b', 'allow a\nblock b'],
    ['allow a\nwhen b = 1', 'allow a\n  when b = 1'],
    ['role("a")', 'fact role("a")'],
    ['fact role(ana)', 'fact role("ana")'],
    ['p(A) :- agent(A)', 'p(A) if agent(A)'],
    ['p(Agnet) if agent(Agent)', 'p(Agent) if agent(Agent)'],
    ['fact role("a")\nallow a when roel(agent)', 'fact role("a")\nallow a when role(agent)'],
  ])('%j', (text, mended) => {
    const [{ fix }] = errorsOf(text);
    expect(fix && text.slice(0, fix.from) + fix.insert + text.slice(fix.to)).toBe(mended);
    expect(errorsOf(mended)).toEqual([]);
  });
});

test.each([
  ['\uFEFFallow a\r\n\r\nallow pay when amount => 5', 'Line 3, column 23: "=>" is not an operator. Write ">=".'],
  ['allow', 'This statement ends too soon. Expected a name.'],
  ['block when', 'An operation is missing before "when"'],
  ['block when amount > 5', 'An operation is missing before "when"'],
  ['hello there', 'A statement cannot start with "hello"'],
  [when('amount >'), 'ends too soon. Expected a value.'],
  [when('(a = 1'), '")"'],
  [when('a = "b'), 'no closing quote'],
  [when('1 < a < 5'), 'cannot be chained'],
  [when('a / 2 < 5'), 'no division'],
  ['ask pay within 1m when a = 1', 'A rule goes: its operations, "when", "within"'],
  [when('a matches "(?=b)"'), 'not an RE2 pattern'],
  [when('a matches b'), 'needs a pattern in double quotes'],
  [when('agent > 5'), 'needs text, and this is a number'],
  [when('a in [5,000]'), 'without separators'],
  [when('count(pay) > 1'), '"in"'],
  [when('count(pay in 5y) > 1'), '"5y" is not a duration'],
  [when('a[*] = b[*]'), 'only one list'],
  [when('p(agent)'), 'No fact or clause defines "p"'],
  [`fact p(1, 2)\n${when('p(agent)')}`, '"p" takes 2 values, and has 1 here'],
  ['allow github/issue', 'double quotes'],
  ['allow pay within 5m', 'only with "ask"'],
  ['default allow\ndefault block', 'already a "default" line, line 1'],
  ['p(A) if agent(B)', '"A" is in no positive atom'],
  ['p(A) if agent(A), N > 1', '"N" is in no positive atom'],
  ['p(A) if agent(A) because "{B}"', '"{B}" is not a variable'],
  ['q(A) if agent(A)\np(A) if agent(A), not q(A)', 'only fact lines define'],
  ['fact agent("a")', 'The call supplies "agent"'],
  ['#'.repeat(2 ** 20 + 1), 'over the limit of 1 MB'],
])('error %# names its cause', (text, message) => {
  expect(errorsOf(text).map(formatDiagnostic)).toEqual([expect.stringContaining(message)]);
});

test.each([
  'answer(get_order with same order_id§).status = "paid"',
  'answer(get_order§).status = "paid"',
  'answer(get_order where it.outcome = "ok" and length(it.note) > 0§).total > 1',
  'count(a in 1d) = 0 and answer(get_*, list_* with their id = order_id§ ).total > 1',
  'count(pay with same id§) > 1',
  'sum(amount of pay§) > 1',
])('a missing window is named, and no other word is blamed: %s', (marked) => {
  const text = when(marked.replace('§', ''));
  const [{ message, fix }] = errorsOf(text);
  expect(message).toMatch(/^"(answer|count|sum)" needs to know how far back/);
  expect(text.slice(0, fix.from) + fix.insert + text.slice(fix.to)).toBe(when(marked.replace('§', ' in this run')));
});
