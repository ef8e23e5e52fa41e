import { expect, test } from 'vitest';
import { joinBlobs } from './join-blobs';

test.each([0, 1, 39, 40, 41, 130])('%i parts are joined in their order', async (count) => {
  const texts = Array.from({ length: count }, (_, index) => `${index}\n`);
  const joined = await joinBlobs(
    texts.map((text) => new Blob([text])),
    'application/jsonl',
  );
  expect([await joined.text(), joined.type]).toEqual([texts.join(''), 'application/jsonl']);
});
