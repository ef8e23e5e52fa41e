import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSecrets, sift, SIFTED } from './searches';
import { beginningsOf, Sieve, SiftedText } from './sieve';
import { nextLongWord } from './vendors';

const FOLDER = new URL('../../../tests/fixtures/masking/', import.meta.url);

const textsIn = (value) =>
  typeof value === 'object' && value ? [JSON.stringify(value), ...Object.values(value).flatMap(textsIn)] : [`${value}`];
const TEXTS = readdirSync(FOLDER).flatMap((name) => {
  const { secrets, harmless } = JSON.parse(gunzipSync(readFileSync(new URL(name, FOLDER))).toString());
  return [...secrets, ...harmless].flatMap(({ value }) => textsIn(value));
});

function found(sifted) {
  const spans = [];
  findSecrets(sifted, spans);
  return spans;
}

function matchesIn(sifted, pattern) {
  const matches = [];
  if (pattern.global) sifted.each(pattern, (match) => matches.push([match.index, ...match]));
  return [sifted.has(pattern), matches];
}

test.each([
  [/pass(?!ed)|log ?in|(?:a|b)?CODE/, ['pass', 'logi', 'log ', 'CODE', 'aCOD', 'bCOD']],
  [/(?<!x)\b[?&]k\.y|ab+cd|pw\w|ab{0,2}c|ab(c*)d/, ['?k.y', '&k.y', 'ab', 'pw', 'a']],
  [/[a-z]bc|\x41bc|.bc|ébc|(?:ab)*c/, ['']],
])('knows how the matches of %s begin', (pattern, beginnings) => {
  expect(beginningsOf(pattern)).toEqual(beginnings);
});

test('finds the matches that a search of the whole text does, of any pattern', () => {
  const atom = fc.constantFrom(...'abA! .é', '[ab]', '[^a]', '\\b', '(?=b)', '(?<!a)', '(?:ab|b!)', '(a|)', '\\w');
  const counted = fc
    .tuple(atom, fc.constantFrom('', '', '', '?', '*', '+', '{2}', '{0,2}?'))
    .map(([text, count]) => (/^\\b|^\(\?[=<]/.test(text) ? text : text + count));
  const branch = fc.array(counted, { minLength: 1, maxLength: 5 }).map((atoms) => `${atoms.join('')}[ab]`);
  const pattern = fc
    .tuple(fc.array(branch, { minLength: 1, maxLength: 2 }), fc.constantFrom('g', 'gi'))
    .map(([branches, flags]) => new RegExp(branches.join('|'), flags));
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'aabbAB! é'), maxLength: 30, size: 'max' }));
  const property = fc.property(fc.array(pattern, { minLength: 8, maxLength: 8 }), texts, (patterns, some) => {
    const sieve = new Sieve(patterns);
    for (const text of some) {
      const [fast, plain] = [new SiftedText(text, sieve), new SiftedText(text)];
      expect(patterns.map((each) => matchesIn(fast, each))).toEqual(patterns.map((each) => matchesIn(plain, each)));
    }
  });
  fc.assert(property, { seed: 16, numRuns: 150 });
});

test.each(SIFTED)('lets every match of %s through', (pattern) => {
  // The generator knows no look-arounds, so what one asks for becomes optional text.
  const withoutLooking = new RegExp(pattern.source.replace(/\\b|\$(?=[|)])/g, '').replace(/\(\?<?[=!]/g, '(?:|'));
  const property = fc.property(fc.stringMatching(withoutLooking), (given) => {
    for (const text of [given, given.toUpperCase()])
      expect(matchesIn(sift(text), pattern)).toEqual(matchesIn(new SiftedText(text), pattern));
  });
  fc.assert(property, { seed: 16, numRuns: 30 });
});

test('the same secrets are found with the sieve and without, in the labelled texts and in pieces of them joined', () => {
  const agree = (text) => void expect(found(sift(text)), text).toEqual(found(new SiftedText(text)));
  TEXTS.forEach(agree);
  const piece = fc
    .tuple(fc.constantFrom(...TEXTS), fc.nat(40), fc.nat(120))
    .map(([text, from, length]) => text.slice(from, from + length));
  const joined = fc
    .tuple(fc.array(piece, { maxLength: 3 }), fc.constantFrom('', ' ', '\n', 'é'))
    .map(([parts, gap]) => parts.join(gap));
  fc.assert(fc.property(joined, agree), { seed: 16, numRuns: 3000 });
});

test('skipping finds the first long word, as reading every character does', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aaaaaaaaZ9_.+/=$,~:%\\- é"'), maxLength: 80, size: 'max' });
  const property = fc.property(text, (each) => nextLongWord(each, 0) === each.search(/[\w.+/=$,~:%\\-]{18}/));
  fc.assert(property, { seed: 16, numRuns: 1000 });
});

test('the shortest card is let through, and ordinary text needs no search', () => {
  expect(found(sift('30569309025904'))).toEqual([[0, 14]]);
  expect(found(sift('4242\u00a04242\u00a04242\u00a04242'))).toEqual([[0, 19]]);
  expect(sift('größe: late parcel').isClear).toBe(true);
});

test.each(['GET /magic-link/', 'GET /password-reset/', 'GET /blob?sas=', 'GET /hook?a=1&hmac='])(
  'finds the secret after %s in a text with no whole address',
  (lead) => expect(found(sift(`${lead}a1B2c3D4e5F6g7H8i9J0k1L2m3`))).toEqual([[lead.length, lead.length + 26]]),
);
