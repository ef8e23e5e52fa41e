import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SECRET_WORD } from './names';
import { ANY_PROGRAM } from './options';
import { PHRASE_SEARCHES } from './phrases';
import { KEY_SIGN } from './private-keys';
import { findSecrets, searchesFor } from './searches';
import { ANY_SIGN } from './shapes';
import { requiredWords, sieveOf } from './sieve';

const ALL_SEARCHES = -1;
const FOLDER = new URL('../../../tests/fixtures/masking/', import.meta.url);

const textsIn = (value) =>
  typeof value === 'object' && value ? [JSON.stringify(value), ...Object.values(value).flatMap(textsIn)] : [`${value}`];
const TEXTS = readdirSync(FOLDER).flatMap((name) => {
  const { secrets, harmless } = JSON.parse(gunzipSync(readFileSync(new URL(name, FOLDER))).toString());
  return [...secrets, ...harmless].flatMap(({ value }) => textsIn(value));
});

function found(text, searches?) {
  const spans = [];
  findSecrets(text, spans, searches);
  return spans;
}

test('takes from each alternative only what its every match has', () => {
  expect(requiredWords(/pass(?!ed)|log ?in|(?:a|b)?CODE|\.com\/|[x|]sid\b|ab+cd|x{0,2}y|\|\(/)).toEqual([
    ...['pass', 'log', 'code', '.com/', 'sid', 'cd', 'y', '|('],
  ]);
  for (const pattern of [/a|b?/, /(?:abc)/, /\x41bc/, /(a)b\1/, /größe/, /abc/u])
    expect(() => requiredWords(pattern)).toThrow('Cannot sift');
});

test('finds exactly the words and runs that a text has, in any letter case', () => {
  const letters = (most) => fc.string({ unit: fc.constantFrom(...'abAB1'), minLength: 1, maxLength: most });
  const property = fc.property(fc.array(letters(4), { maxLength: 8 }), letters(30), (words, text) => {
    const patterns = words.map((word) => new RegExp(word, 'i'));
    const sieve = sieveOf([{ each: /[a1]/, length: 3 }, { each: /[AB]/, length: 2 }, ...patterns]);
    const bits = [/[a1]{3}/, /[AB]{2}/, ...patterns].map((pattern, at) => Number(pattern.test(text)) << at);
    expect(sieve(text)).toBe(bits.reduce((all, bit) => all | bit));
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});

test.each([SECRET_WORD, ANY_SIGN, ANY_PROGRAM, KEY_SIGN, ...PHRASE_SEARCHES.map(({ words }) => words)])(
  'lets every match of %s through',
  (pattern) => {
    const sieve = sieveOf([pattern]);
    const withoutLooking = new RegExp(pattern.source.replace(/\(\?![^)]*\)|\\b/g, ''));
    const property = fc.property(fc.stringMatching(withoutLooking), (text) => {
      expect([sieve(text), sieve(text.toUpperCase())]).toEqual([1, 1]);
    });
    fc.assert(property, { seed: 16, numRuns: 200 });
  },
);

test('the chosen searches find what all of them do, in the labelled texts and in pieces of them joined', () => {
  for (const text of TEXTS) expect(found(text), text).toEqual(found(text, ALL_SEARCHES));
  const piece = fc
    .tuple(fc.constantFrom(...TEXTS), fc.nat(40), fc.nat(120))
    .map(([text, from, length]) => text.slice(from, from + length));
  const property = fc.property(fc.array(piece, { maxLength: 3 }), fc.constantFrom('', ' ', '\n', 'é'), (parts, gap) => {
    expect(found(parts.join(gap))).toEqual(found(parts.join(gap), ALL_SEARCHES));
  });
  fc.assert(property, { seed: 16, numRuns: 3000 });
});

test('the shortest card is let through, and ordinary text needs no search', () => {
  expect(found('30569309025904')).toEqual([[0, 14]]);
  expect(found('4242\u00a04242\u00a04242\u00a04242')).toEqual([[0, 19]]);
  expect(searchesFor('{"order_id":"o-1042","note":"größe: late parcel"}')).toBe(0);
});
