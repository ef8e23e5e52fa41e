import { expect, test } from 'vitest';
import { datedJournal } from '../../tests/dated-journal';
import { findJournal, MOST_TEXT_BYTES } from '../storage/folder/folder';
import { CHUNK_LIMIT } from '../storage/folder/chunks';
import { LINE_LIMIT } from '../core/journal/lines';
import { summarize } from '../journal/search/summary';
import { readContents, scanFile } from './open-files';

const DAYS = ['2026-12-01', '2026-12-02', '2026-12-03'];
const { files, lines, chain } = await datedJournal(DAYS);

function open(chosen) {
  const { layout } = findJournal(Object.entries(chosen).map(([path, text]) => [path, new Blob([text])]));
  return readContents(layout, async function* (all) {
    for (const [file, blob] of all) yield scanFile(file, blob, () => undefined);
  });
}
const chunksOf = async (chosen) => (await open(chosen)).contents.chunks;
const textOf = async (chunks) => Buffer.from(await new Blob(chunks.map(({ blob }) => blob)).arrayBuffer()).toString();
const places = (chunks) => chunks.map(({ day, line, summary }) => [day, line, summary.count]);

test('a folder gives its lines, chain and policies', async () => {
  const { contents } = await open(files);
  expect(await textOf(contents.chunks)).toBe(lines.join(''));
  expect(contents.chunks.map(({ file }) => file)).toEqual(DAYS.map((day) => `${day}.jsonl`));
  expect(contents.chain).toEqual(chain);
  expect([...contents.policies.values()]).toEqual(['allow *\n']);
});

test('one file of many days is cut at each day and each thousand lines, with its line numbers', async () => {
  const long = await datedJournal(DAYS.slice(0, 2), { perDay: 700 });
  const chunks = await chunksOf({ 'all.jsonl': `\n${long.lines.join('')}` });
  expect(places(chunks)).toEqual([
    [DAYS[0], 1, 700],
    [DAYS[1], 702, 299],
    [DAYS[1], 1001, 401],
  ]);
  expect(await textOf(chunks)).toBe(`\n${long.lines.join('')}`);
});

test('one record with a false date does not date those after it', async () => {
  const chunks = await chunksOf({ 'all.jsonl': lines.with(2, lines[2].replaceAll('2026', '2099')).join('') });
  expect(chunks.map(({ day }) => day)).toEqual(DAYS);
});

test('files that are not named by day go in the order of their records', async () => {
  const chunks = await chunksOf({ 'a.jsonl': lines.slice(3).join(''), 'b.jsonl': lines.slice(0, 3).join('') });
  expect(await textOf(chunks)).toBe(lines.join(''));
});

test('files with a byte-order mark and no last LF join into clean lines', async () => {
  const saved = DAYS.map((day) => [`${day}.jsonl`, `\uFEFF${files[`${day}.jsonl`].trimEnd()}`]);
  const chunks = await chunksOf(Object.fromEntries(saved));
  expect(await textOf(chunks)).toBe(lines.join(''));
  for (const { blob, summary } of chunks) expect(summary).toEqual(summarize(new Uint8Array(await blob.arrayBuffer())));
});

test('a policy is kept byte for byte', async () => {
  const policy = '\uFEFFallow *\r\n';
  const { contents } = await open((await datedJournal(DAYS, { policy })).files);
  expect([...contents.policies.values()]).toEqual([policy]);
});

test('a policy or chain.json far past the limit is never held whole, and the lines still open', async () => {
  const [hash, huge] = ['0'.repeat(64), '#'.repeat(2 * MOST_TEXT_BYTES)];
  const { contents } = await open({ ...files, [`policies/${hash}.policy`]: huge, 'chain.json': huge });
  expect(contents.policies.get(hash).length).toBe(MOST_TEXT_BYTES);
  expect(contents.chainProblem).toMatch(/^chain.json cannot be read/);
  expect(await textOf(contents.chunks)).toBe(lines.join(''));
});

test('a line past the limit is never held whole, and the records around it are read', async () => {
  const chunks = await chunksOf({ 'a.jsonl': `${lines[0]}${'x'.repeat(2 * LINE_LIMIT)}\n${lines[1]}` });
  expect(chunks.map(({ summary }) => [summary.count, summary.unreadable]).flat()).toEqual([1, 1, 1, 0]);
  expect(chunks[0].blob.size).toBe(CHUNK_LIMIT + 1);
  expect(chunks[1].line).toBe(3);
});

test.each([
  [{ 'chat.jsonl': '{"messages":[]}\n' }, /no journal record in chat\.jsonl.*Import calls/],
  [{ 'a.jsonl': '' }, /no journal record/],
  [{ 'a.jsonl': lines[0] + '\n'.repeat(1e6) }, /no record in lines 1,001 to 21,001/],
  [{ ...files, 'chain.json': '{"v":2}' }, /format 2/],
])('what is no journal is refused with the cause (%#)', async (chosen, cause) => {
  expect((await open(chosen)).problem).toMatch(cause);
});
