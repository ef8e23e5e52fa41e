import { distance } from 'fastest-levenshtein';

const LONGEST_WORD = 80;

const lettersOf = (word: string) => word.split('').sort().join('');

/** The known words that `word` may be a slip for, likeliest first. */
export function nearWords(word: string, known: Iterable<string>): string[] {
  if (word.length > LONGEST_WORD) return [];
  const typed = word.toLowerCase();
  const most = typed.length > 4 ? 2 : 1;
  return [...known]
    .filter((each) => each !== word && Math.abs(each.length - typed.length) <= most)
    .map((each) => ({ each, edits: lettersOf(each) === lettersOf(typed) ? 0.5 : distance(typed, each.toLowerCase()) }))
    .filter(({ edits }) => edits <= most)
    .sort((a, b) => a.edits - b.edits)
    .map(({ each }) => each);
}
