import { expect, test } from 'vitest';
import { parseOrThrow } from '../../core/syntax/parse';
import { withSection } from '../../policy/recipes/sections';
import { meetsSample, SHOP_POLICY, withOwnName } from './policy';

test.each([
  ['shop-support', (text) => text],
  ['my-agents', withOwnName],
])('under the name %s, the sample’s rules are known to meet only an agent with no section', (name, rename) => {
  const policy = parseOrThrow(rename(withSection(SHOP_POLICY, ['codex'], 'ask *')));
  expect(policy.name).toBe(name);
  expect(['codex', 'gemini', 'shop'].map((agent) => meetsSample(policy, agent))).toEqual([false, true, false]);
});

test('a name that only begins as the sample’s stays', () => {
  expect(withOwnName('policy shop-support-2\nask *')).toBe('policy shop-support-2\nask *');
});
