import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SHOP_POLICY } from '../../connections/shop/policy';
import { meaningOf } from '../policy/walk';
import { loadPolicy } from './load';
import { parseOrThrow, parsePolicy } from './parse';
import { parseWithAdvice } from '../../policy/mistakes/advice';
import { parser } from './policy.grammar';
import { statementsOf } from './statements';
import { KEYWORDS } from './tokens';

const when = (condition) => `allow pay when ${condition}`;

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
      const parsed = parseWithAdvice(text);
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
    expect(parseWithAdvice(when(condition)).ok).toBe(ok);
  });
});
