import { expect, test } from 'vitest';
import { parseOrThrow } from '../../core/syntax/parse';
import { CODING_POLICY } from './coding';
import { PREVIOUS_CODING_POLICY as PREVIOUS } from './previous-coding';
import { withNewRecipe } from './upgrade';

const rulesOf = (text) => parseOrThrow(text).rules.map((rule) => rule.text);
const withoutTests = (text) => text.replace(/^expect.*\n/gm, '');

test('the previous recipe becomes the new one, and nothing else is offered it', () => {
  expect(withNewRecipe(PREVIOUS)).toBe(CODING_POLICY);
  expect(withNewRecipe(CODING_POLICY)).toBeUndefined();
  expect(withNewRecipe('default ask\nallow Read')).toBeUndefined();
});

test.each([
  ['as it is', (text) => text],
  ['indented', (text) => text.replace(/^(?=.)/gm, '  ')],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
])('in a section %s, the owner’s rules and comments keep their places', (_, respell) => {
  const own = withoutTests(PREVIOUS).replace(
    '# Secrets, and',
    '# Mine.\nallow * when runs only "git push"\n\n# Secrets, and',
  );
  const upgraded = withNewRecipe(respell(`for codex\n${own}\nallow mcp__docs__*\nfor *\nallow get_order\n`));
  const [block, ...rest] = rulesOf(CODING_POLICY);
  const mine = 'allow * when runs only "git push"';
  expect(rulesOf(upgraded)).toEqual([block, mine, ...rest, 'allow mcp__docs__*', 'allow get_order']);
  expect(upgraded).toContain('# Mine.');
});
