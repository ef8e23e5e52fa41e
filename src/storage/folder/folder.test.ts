import { expect, test } from 'vitest';
import { byDay, findJournal } from './folder';

const HASH = 'ab'.repeat(32);
const find = (...paths) => findJournal(paths.map((path) => [path, path]));
const names = ({ layout }) => [
  [...layout.lines.keys()],
  layout.chain !== undefined,
  [...(layout.policies?.keys() ?? ['none'])],
];
const INSIDE = ['2026-12-02.jsonl', `policies/${HASH}.policy`, 'chain.json', '2026-12-01.jsonl'];
const WHOLE = [['2026-12-01.jsonl', '2026-12-02.jsonl'], true, [HASH]];

test.each([
  ['our own zip', INSIDE.map((path) => `journal/${path}`)],
  ['a zip of what is inside the folder', INSIDE],
  ['loose files', INSIDE.map((path) => path.replace('policies/', ''))],
  [
    'a zip from Windows',
    INSIDE.map((path) => `audit/journal/${path}`.replaceAll('/', '\\')).concat('audit\\Thumbs.db'),
  ],
  [
    'a zip from macOS',
    INSIDE.flatMap((path) => [`journal/${path}`, `__MACOSX/journal/._${path}`, `journal/._${path}`]),
  ],
  ['a home folder with other lines in it', [...INSIDE.map((path) => `home/journal/${path}`), 'home/chats/a.jsonl']],
])('the journal is found in %s', (_, paths) => {
  expect(names(find(...paths))).toEqual(WHOLE);
});

test('an empty policies folder is told from none', () => {
  expect(names(find('j/a.jsonl', 'j/policies/'))).toEqual([['a.jsonl'], false, []]);
  expect(names(find('j/a.jsonl'))).toEqual([['a.jsonl'], false, ['none']]);
});

test('no journal, or two, is refused with the cause', () => {
  expect(find('notes.txt').problem).toMatch(/no \.jsonl file/);
  expect(find('a/chain.json', 'b/chain.json').problem).toMatch(/both a\/ and b\//);
  for (const twice of INSIDE)
    expect(find(...INSIDE, twice).problem).toContain(`two files named ${twice.split('/').at(-1)}`);
});

test('day files keep the order of the lines, whatever their dates', () => {
  const chunks = [{}, { day: '2026-01-02' }, { day: '2026-01-01' }, { day: '2026-01-03' }, {}];
  expect([...byDay(chunks)]).toEqual([
    ['2026-01-02', chunks.slice(0, 3)],
    ['2026-01-03', chunks.slice(3)],
  ]);
  expect([...byDay([{}]).values()]).toEqual([[{}]]);
  expect(byDay([]).size).toBe(0);
});
