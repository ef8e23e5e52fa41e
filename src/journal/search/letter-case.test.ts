import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSeqs } from '../../../tests/finding';
import { sampleRecord } from '../../../tests/sample-records';
import { facetOf } from './facet';
import { foldCase } from './letter-case';
import { quoted } from '../../core/call/visible';

const holding = (values) =>
  values.map((value, at) => sampleRecord(at + 1, { action: { agent: value, arguments: { v: value } } }));

test.each([
  ['ΚΟΣΜΟΣ', ['v:ΚΟΣ*', 'v:*ΟΣ*', 'v:*οσ*', 'v:κοσμος', 'agent:κοσμοσ', 'κοσμος']],
  ['STRAẞE', ['straße', 'strasse', 'v:Straße', 'agent:STRASSE']],
  ['Straße', ['STRASSE', 'v:strasse', 'ASSE', 'stras', 'v:*tras*']],
  ['İstanbul', ['istanbul', 'İSTANBUL', 'v:istanbul', 'agent:ist*']],
  ['kırmızı', ['KIRMIZI', 'v:KIRMIZI']],
  ['Jose\u0301 Nunez', ['josé', 'v:José*', 'v:"José Nunez"', 'agent:"José Nunez"']],
  ['José Nunez', ['jose\u0301', 'v:Jose\u0301*', 'v:"Jose\u0301 Nunez"']],
  ['300 \u212a', ['"300 k"']],
  ['1e+21', ['v:1e21']],
])('%s is found however it is typed', (value, terms) => {
  const records = holding(['other', value]);
  for (const term of terms) {
    expect(findSeqs(term, records), term).toEqual([2]);
    expect(findSeqs(`-${term}`, records), `-${term}`).toEqual([1]);
  }
});

test('an accent counts, however it is stored', () => {
  expect(findSeqs('jose', holding(['Jose', 'José', 'Jose\u0301']))).toEqual([1]);
});

test('values that only look the same each have a term that finds them alone', () => {
  const agents = ['José', 'Jose\u0301', 'straße', 'strasse'];
  const { termFor } = facetOf('agent', new Map(agents.map((agent) => [agent, 1])));
  expect(agents.map((agent) => findSeqs(termFor(agent), holding(agents)))).toEqual([[1], [2], [3], [4]]);
});

test('every letter that has cases is found by each of them', () => {
  const letters = Array.from({ length: 0x1f000 }, (_, code) => String.fromCodePoint(code)).filter((letter) =>
    /\p{Changes_When_Casemapped}/u.test(letter),
  );
  expect(letters.length).toBeGreaterThan(2500);
  for (const letter of letters) {
    const records = holding([`<<${letter}>>`]);
    for (const typed of new Set([letter, letter.toLowerCase(), letter.toUpperCase()]))
      expect(findSeqs(`"<<${typed}>>"`, records), `${typed} for ${letter}`).toEqual([1]);
  }
});

test.each([
  ['begins', (text) => `~${text}`],
  ['ends', (text) => `${text}~`],
])('the search of the bytes finds what folding every text would, where a text %s', (_, marked) => {
  const unit = fc.constantFrom(...'sSßẞſiIİıΣσςéÉeǰJǅǆﬁ가', '\u0301', '\u0307', '\u030c', '\u1100', '\u1161');
  const values = fc.array(fc.string({ unit, maxLength: 8 }), { minLength: 1, maxLength: 8 });
  const agrees = (texts, typed) => {
    const expected = texts.flatMap((text, at) =>
      foldCase(marked(text)).includes(foldCase(marked(typed))) ? at + 1 : [],
    );
    expect(findSeqs(quoted(marked(typed)), holding(texts.map(marked)))).toEqual(expected);
  };
  fc.assert(fc.property(values, fc.string({ unit, minLength: 1, maxLength: 3 }), agrees), { seed: 3, numRuns: 1500 });
});
