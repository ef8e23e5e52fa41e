import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SHOP_POLICY } from '../../connections/shop/policy';
import { meaningOf } from '../policy/walk';
import { loadPolicy } from './load';
import { formatDiagnostic, parseOrThrow, parsePolicy } from './parse';
import { parser } from './policy.grammar';
import { statementsOf } from './statements';
import { KEYWORDS } from './tokens';

const errorsOf = (text) => parsePolicy(text).diagnostics ?? [];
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

test('every statement with an error is reported, and no policy comes of the rest', () => {
  const parsed = parsePolicy('blok a\nallow b\nask c when');
  expect(parsed.policy).toBeUndefined();
  expect(parsed.diagnostics.map(({ line }) => line)).toEqual([1, 3]);
});

test.each([
  ['a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['CR alone', (text) => text.replaceAll('\n', '\r')],
  ['all of it indented', (text) => text.replace(/^/gm, '    ')],
  ['trailing spaces and comments', (text) => text.replace(/$/gm, ' \t# "note')],
  [
    'keywords in capitals',
    (text) => text.replace(/"[^"]*"|\w+/g, (word) => (KEYWORDS.includes(word) ? word.toUpperCase() : word)),
  ],
])('%s changes no meaning and no line number', (_, resave) => {
  const [clean, saved] = [SHOP_POLICY, resave(SHOP_POLICY)].map(parseOrThrow);
  expect(meaningOf(saved)).toBe(meaningOf(clean));
  expect(saved.rules.map(({ line }) => line)).toEqual(clean.rules.map(({ line }) => line));
  expect(parser.configure({ strict: true }).parse(saved.text).topNode.getChildren('Rule')).toHaveLength(
    clean.rules.length,
  );
});

test("a continued rule's text is one line without comments", () => {
  const [rule] = parseOrThrow('\nblock pay # why\n\n# more\n  when note = "#1"\n\tand a = 1 # end').rules;
  expect(rule).toMatchObject({ line: 2, text: 'block pay when note = "#1" and a = 1' });
});

test.each(KEYWORDS.filter((word) => !/^(true|false|null|when|within|run)$/.test(word)))(
  '%s can name an operation and an argument',
  (word) => {
    const [rule] = parseOrThrow(
      `allow ${word} when ${word} > 1 and sum(a.${word} of ${word} with same ${word} in 1d) = 0`,
    ).rules;
    expect(rule.operations[0].name).toBe(word);
    expect(rule.condition.parts[0].left.path).toEqual(['arguments', word]);
  },
);

test('loadPolicy gives working patterns', async () => {
  const { policy } = await loadPolicy(when('a MATCHES "^b+$"'));
  expect(['bb', 'ab'].map(policy.rules[0].condition.pattern.test)).toEqual([true, false]);
});

describe('no text makes the parser throw or hang', () => {
  const chunks = [
    ...KEYWORDS,
    ...'a B _ 1 2.5 1d "x" " \\ ( ) [ ] { } , . : * + - = < != # \u200b \ud800 “'.split(' '),
    '\n',
    '\n  ',
    '\r\n',
  ];
  const edits = fc.array(fc.tuple(fc.nat(SHOP_POLICY.length), fc.nat(6), fc.constantFrom('', ...chunks)), {
    maxLength: 3,
  });
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(fc.constantFrom(...chunks)).map((words) => when(words.join(' '))),
    edits.map((all) =>
      all.reduce((text, [at, gone, put]) => text.slice(0, at) + put + text.slice(at + gone), SHOP_POLICY),
    ),
  );

  test('and the editor sees the statements that are decided by', () => {
    const sound = (text) => {
      const parsed = parsePolicy(text);
      for (const { from, to, message } of parsed.diagnostics ?? []) {
        expect(0 <= from && from <= to && to <= text.length).toBe(true);
        expect(message).toMatch(/^.+\.$/);
      }
      if (!parsed.ok) return;
      const whole = parser.configure({ strict: true }).parse(text.toWellFormed());
      expect(whole.topNode.getChildren('Statement').length).toBe(statementsOf(text).length);
    };
    fc.assert(fc.property(texts, sound), { seed: 3, numRuns: 600 });
  });

  test.each([
    ['brackets', `${'('.repeat(20_000)}a = 1${')'.repeat(20_000)}`, false],
    ['open lists', `a in ${'['.repeat(100_000)}`, false],
    ['nots', `${'not '.repeat(20_000)}a = 1`, false],
    ['quotes', `a = "${'\\"'.repeat(400_000)}`, false],
    ['one word', 'a'.repeat(1_000_000), false],
    ['comments', `a = 1${'\n#'.repeat(100_000)}\n and b = "${'b'.repeat(700_000)}"`, true],
    ['ors', `${'a = 1 or '.repeat(10_000)}a = 2`, true],
    ['members', `a in [${'1,'.repeat(30_000)}2]`, true],
    ['steps', `${'a.'.repeat(20_000)}a[*] = 1`, true],
    ['lines of junk', `\n${'?\n'.repeat(400_000)}`, false],
  ])('very many %s', (_, condition, ok) => {
    expect(parsePolicy(when(condition)).ok).toBe(ok);
  });
});
