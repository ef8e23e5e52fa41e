import fc from 'fast-check';
import { expect, test } from 'vitest';
import { composed } from './composed';

test('a text is composed but for a stroke and a run of 32 marks or more', () => {
  const piece = fc.tuple(fc.constantFrom('u', '>', '字', '\u0308', '\u0323', '\u0338', '\u{1d165}'), fc.nat(20));
  const texts = fc.array(piece).map((pieces) => pieces.map(([character, times]) => character.repeat(times)).join(''));
  const plain = (text) =>
    text
      .split(/(\u0338|\p{M}{32,})/u)
      .map((part, at) => (at % 2 === 0 ? part.normalize() : part))
      .join('');
  fc.assert(
    fc.property(texts, (text) => composed(text) === plain(text)),
    { seed: 1, numRuns: 500 },
  );
  expect(['u\u0308', '>\u0338'].map(composed)).toEqual(['\u00fc', '>\u0338']);
});
