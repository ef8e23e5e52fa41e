import { expect, test } from 'vitest';
import { defaultLineFor } from '../policy/sections';
import { parsePolicy } from './parse';

const read = (text) => parsePolicy(text).policy;
const remembered = (text) => read(text).rules[0].remember?.map((term) => term.text);

test.each([
  ['ask mail', undefined],
  ['ask mail remember', []],
  ['ask mail REMEMBER to', ['to']],
  ['ask mail remember to, cc', ['to', 'cc']],
  ['ask mail remember to cc', ['to', 'cc']],
  ['ask mail when size > 1\n  remember to.host within 5m because "Big."', ['to.host']],
  ['ask mail notify ops remember because "Why."', []],
  ['ask mail remember remember.me', ['remember.me']],
])('%j remembers %j', (text, paths) => {
  expect(remembered(text)).toEqual(paths);
});

test.each([
  'ask remember',
  'ask mail, remember',
  'ask mail when remember = true',
  'ask mail when a = remember',
  'ask mail when body contains text remember',
  'ask mail notify remember',
  'let remember = 1\nask mail when a > remember',
  'fact remember(1)\nask mail when remember(a)',
])('in %j it is still a name', (text) => {
  expect(remembered(text)).toBeUndefined();
});

test.each([
  ['allow mail remember', 'goes only with "ask"'],
  ['default block remember', 'goes only with "ask"'],
  ['ask mail remember a within 1m remember b', '"remember" twice'],
  ['ask mail remember to[*]', 'without [*]'],
])('%j is refused', (text, message) => {
  expect(parsePolicy(text).diagnostics[0].message).toContain(message);
});

test("a section's default line stands before the policy's", () => {
  const policy = read('default ask remember within 30m\nfor a\ndefault ask\nfor b\nallow x');
  expect(defaultLineFor(policy, 'a').remember).toBeUndefined();
  for (const agent of ['b', 'c'])
    expect(defaultLineFor(policy, agent)).toMatchObject({ remember: [], withinMs: 1_800_000 });
});
