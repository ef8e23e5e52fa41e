import { expect, test } from 'vitest';
import { readAddress } from './address';
import { readKey, withoutKey } from './key';
import { retryAfterMs } from './retry';

test('an address is tidied', () => {
  expect(readAddress(' HTTP://Example.test/a?b=1#c\n', '')).toEqual({ ok: true, value: 'http://example.test/a?b=1' });
});

test.each([
  ['', /must begin with http/],
  ['localhost:3000/hidden', /must begin with http/],
  ['javascript:hidden', /must begin with http/],
  ['http://example.test:99999/hidden', /cannot be read/],
  ['http://example.test/hidden one', /cannot be read/],
  ['https://ana:hidden@example.test', /user name or password/],
])('%j is refused without being quoted', (typed, why) => {
  const { problem } = readAddress(typed, 'https://example.test');
  expect(problem).toMatch(why);
  expect(problem).not.toContain('hidden');
});

test('a key is read as people paste it', () => {
  expect(readKey(' Authorization: Bearer abc\r\n')).toEqual({ ok: true, value: 'Bearer abc' });
  expect(readKey('abc…').problem).toMatch(/^Character 4/);
  expect(readKey('a\nb').problem).toMatch(/^Character 2/);
});

test('a key is removed from names and values, however it is encoded', () => {
  const answer = JSON.parse('{"__proto__":["?t=a%2Fb%22cdefgh"],"a/b\\"cdefgh":"\\"a/b\\\\\\"cdefgh\\""}');
  expect(JSON.stringify(withoutKey(answer, 'Bearer a/b"cdefgh'))).toBe(
    '{"__proto__":["?t=[key removed]"],"[key removed]":"\\"[key removed]\\""}',
  );
  expect(withoutKey('none of them', 'none')).toBe('none of them');
});

test.each([
  ['120', 120_000],
  ['0.5', 500],
  ['Sun, 06 Nov 1994 08:49:37 GMT', 37_000],
  ['Sunday, 06-Nov-94 08:49:37 GMT', 37_000],
  ['Sun Nov  6 08:49:37 1994', 37_000],
  ['Sat, 05 Nov 1994 08:49:37 GMT', 0],
  ['-1', undefined],
  ['soon', undefined],
  [null, undefined],
])('Retry-After: %s', (header, ms) => {
  expect(retryAfterMs(header, Date.parse('1994-11-06T08:49:00Z'))).toBe(ms);
});
