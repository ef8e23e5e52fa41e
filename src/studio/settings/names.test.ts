import { expect, test } from 'vitest';
import { readName } from './names';

test('a name is trimmed, and may be in any script', () => {
  expect(readName(' cafe\u0301-eu.2 ')).toEqual({ ok: true, value: 'café-eu.2' });
});

test.each([
  [' ', /Give it a name/],
  ['https://example.test/hook', /letters, digits/],
  ['(none)', /letters, digits/],
  ['sh\u202eop', /letters, digits/],
  ['x'.repeat(65), /up to 64/],
  ['SHOP', /“shop” is taken/],
])('%j is refused', (typed, why) => expect(readName(typed, ['shop']).problem).toMatch(why));
