import { expect, test } from 'vitest';
import { keysIn, phraseOf, wordsOf } from './words';

function holds(text, value, isCut = false) {
  const [words, phrase] = [wordsOf(text, isCut), phraseOf(value)];
  return phrase.keys.every((key) => keysIn(words).includes(key)) && phrase.isIn(words);
}

test.each([
  ['It is zfa04y.', 'ZFA04Y'],
  ['(ZFA04Y), "AB12CD"', 'ab12cd'],
  ['ZFA04Y,AB12CD', 'AB12CD'],
  ['ZFA04Y’s date', 'ZFA04Y'],
  ['Pay $500.', 500],
  ['Pay $500.', '500'],
  ['Pay 1,500.00 now', 1500],
  ['It is -3.5', -3.5],
  ['Mail <Ann@Example.com>.', 'ann@example.com'],
  ['to Mia\n  Li, please', 'mia li'],
  ['Mu\u0308ller', 'MÜLLER'],
  ['予約ABC123を取り消して', 'ABC123'],
  ['See https://example.com/a?b=1.', 'https://example.com/a?b=1'],
  ['See https://example.com/a', 'example.com'],
  ['Read /etc/hosts, then stop', '/etc/hosts'],
  ['token [masked] for o-1', 'o-1'],
])('%j holds %j', (text, value) => expect(holds(text, value)).toBe(true));

test.each([
  ['Pay 1,500', 500],
  ['Pay 1,500', '500'],
  ['Pay 500.25', 500],
  ['Pay -500', 500],
  ['Pay .5', 5],
  ['At 10:30', 30],
  ['Agent 007', 7],
  ['a@example.com.test', 'a@example.com'],
  ['b.a@example.com x+a@example.com o’a@example.com', 'a@example.com'],
  ['ORD-123 credit_card_123', '123'],
  ['ZFA04YZ', 'ZFA04Y'],
  ['Amia Li', 'mia li'],
  ['https://example.com/a/b', 'https://example.com/a'],
  ['https://example.com.test', 'https://example.com'],
  ['/srv/etc/hosts', '/etc/hosts'],
  ['lib/etc/hosts', 'etc/hosts'],
  ['abc[masked]', 'abc'],
  ['[masked]', 'masked'],
  ['[masked]', '[masked]'],
  ['anything', ''],
])('%j does not hold %j', (text, value) => expect(holds(text, value)).toBe(false));

test('the word at a cut is not whole, and the note of the cut is not the user’s', () => {
  const cut = 'pay ann 50… 1,234 more characters';
  expect(['ann', 50, 1234, 'characters'].map((value) => holds(cut, value, true))).toEqual([true, false, false, false]);
});
