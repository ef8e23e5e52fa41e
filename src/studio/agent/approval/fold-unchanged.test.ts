import { expect, test } from 'vitest';
import { foldUnchanged } from './fold-unchanged';

const KINDS = { '.': 'same', '+': 'added', '-': 'removed', h: 'heading' };

test.each([
  ['........-+.......', '6..-+..5'],
  ['+......+', '+......+'],
  ['+.......+', '+..3..+'],
  ['+.....h.....-', '+..3h3..-'],
  ['........', '........'],
])('%s is shown as %s', (lines, shown) => {
  const rows = foldUnchanged(Array.from(lines, (text) => ({ kind: KINDS[text], text })));
  expect(rows.map((row) => row.text ?? row).join('')).toBe(shown);
});
