import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callsOf, chat, lines, read } from '../../../tests/transcripts';
import { parseSavedJson } from '../../core/call/intake';
import { itemsIn, partsOfList } from './long-list';

async function inParts(text, least) {
  const file = new Blob([text]);
  const parts = await partsOfList(file, least);
  return parts.length === 0 ? undefined : (await Promise.all(parts.map((part) => itemsIn(file, part)))).flat();
}

const item = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string({ unit: fc.constantFrom(...'"\\,[]{}é') }));
const list = fc
  .tuple(fc.array(item, { minLength: 12, maxLength: 20 }), fc.constantFrom(0, 2))
  .map(([items, indent]) => JSON.stringify([...items, 1, 2, 3, 4, 5, 6, 7, 8], null, indent));
const least = fc.integer({ min: 8, max: 16 });

test('the parts of a list hold its items', async () => {
  const property = fc.asyncProperty(list, least, async (text, bytes) => {
    expect(await inParts(`\uFEFF ${text}\r\n`, bytes)).toEqual(parseSavedJson(text));
  });
  await fc.assert(property, { seed: 24, numRuns: 40 });
});

test.each(['[1,2,3,4,5,]', '[1,2,3,,4,5]', '[1,2,3,4,5', '[1,2,3,4,5}', '[1,2,3,4,x,5]', '[1,2,3,4]\n[5,6,7,8]'])(
  '%j has no parts',
  async (text) => {
    for (let bytes = 1; bytes < 12; bytes++) expect(await inParts(text, bytes)).toBeUndefined();
  },
);

const runs = ['a', 'b', 'c', 'd', 'e'].map((name) => ({ messages: chat(name, [name, {}]), log: 'x'.repeat(1e6) }));

test('a long list gives the calls that its lines would, and none if it is cut off or has an error', async () => {
  const text = JSON.stringify(runs, null, 1);
  expect(await callsOf(text)).toEqual(await callsOf(lines(...runs)));
  expect(await callsOf(text)).toHaveLength(5);
  for (const damaged of [text.slice(0, -9), text.replace('"content": "e"', '"content": e')])
    expect(await read(damaged)).toMatchObject({ added: 0, cause: expect.stringMatching(/^is not valid JSON/) });
});

test('a long list of messages is one run', async () => {
  const calls = await callsOf(chat('Hello', ...['a', 'b', 'c', 'd'].map((name) => [name, {}, 'x '.repeat(6e5)])));
  expect([calls.length, new Set(calls.map(({ action }) => action.run)).size]).toEqual([4, 1]);
});
