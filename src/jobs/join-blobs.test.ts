import { expect, test } from 'vitest';
import { joinBlobs, joinCsv } from './join-blobs';

test.each([0, 1, 39, 40, 41, 130])('%i parts are joined in their order', async (count) => {
  const texts = Array.from({ length: count }, (_, index) => `${index}\n`);
  const joined = await joinBlobs(
    texts.map((text) => new Blob([text])),
    'application/jsonl',
  );
  expect([await joined.text(), joined.type]).toEqual([texts.join(''), 'application/jsonl']);
});

test('a CSV takes its rows from each worker’s file in turn', async () => {
  const spans = [
    { file: 1, start: 0, end: 2 },
    { file: 0, start: 0, end: 2 },
    { file: 1, start: 2, end: 4 },
  ];
  expect(await (await joinCsv('h;', [new Blob(['b;']), new Blob(['a;c;'])], spans)).text()).toBe('h;a;b;c;');
});
