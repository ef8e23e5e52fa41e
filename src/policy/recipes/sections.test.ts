import { expect, test } from 'vitest';
import { rulesFor } from '../../core/policy/sections';
import { parseOrThrow, parsePolicy } from '../../core/syntax/parse';
import { CODING_POLICY } from './coding';
import { SHOP_POLICY } from '../../connections/shop/policy';
import { rulesOf, sectionNaming, withLineIn, withSection } from './sections';

function parsed(text) {
  const result = parsePolicy(text);
  expect(result.ok ? [] : result.diagnostics).toEqual([]);
  return result.policy;
}

/** The rules that an agent's calls meet, in order, and then its default. */
function met(text, agent) {
  const own = rulesFor(parsed(text), agent);
  return [...own.rules.map((rule) => rule.text), own.default];
}

test.each([
  ['the sample', SHOP_POLICY],
  ['one rule with no line break', 'block *'],
  ['no rules', 'policy empty\nmask pin'],
  ['a default below its rules', '# Mine\nallow a\n\ndefault ask # careful\n'],
  ['a comment on the line before', 'policy p # named\nallow a'],
  ['CRLF and a byte-order mark', '\ufeffdefault allow\r\nblock a\r\n  when x = 1\r\n'],
  ['an indented text', '  policy p\n  default allow\n  block a\n    when x = 1'],
  ['sections', 'default allow\n\n# Support\nfor support\nblock a\nfor *\nask b'],
])('with %s, the new agent meets only its own rule, and the others what they met before', (_, text) => {
  const after = withSection(text, ['new "one"'], 'ask *');
  expect(met(after, 'new "one"').slice(0, -1)).toEqual(['ask *']);
  for (const agent of ['shop', 'support', '']) expect(met(after, agent)).toEqual(met(text, agent));
  for (const line of text.split('\n')) expect(after).toContain(line.trim().split(' # ').at(-1));
});

test('rules above the first section go on meeting every agent', () => {
  expect(met(withSection('block erase\nfor *\nask b', ['new'], 'allow *'), 'new')).toEqual([
    'block erase',
    'allow *',
    'block',
  ]);
});

test('the coding recipe keeps its rules and default as a section, and the policy keeps its name and tests', () => {
  const after = withSection(SHOP_POLICY, ['codex', 'gemini'], rulesOf(CODING_POLICY));
  expect(met(after, 'gemini')).toEqual(met(CODING_POLICY, 'gemini'));
  const policy = parsed(after);
  expect(policy.expectations).toHaveLength(parsed(SHOP_POLICY).expectations.length);
  expect(sectionNaming(policy, 'claude-code')).toBeUndefined();
});

test.each(['for a # note\r\nask *', '  for a,\n    b\n  ask *', 'for a'])(
  'a line is added to the section in %j',
  (text) => {
    const before = parseOrThrow(text);
    const after = parseOrThrow(withLineIn(text, before.sections[0], 'keep requests'));
    expect([after.masking.keepRequests, after.rules.length]).toEqual([[0], before.rules.length]);
  },
);
