import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHUNK_LIMIT, splitChunks } from './chunks';

async function chunksOf(pieces) {
  const chunks = [];
  for await (const chunk of splitChunks(pieces)) chunks.push(chunk);
  return chunks;
}

test('chunks are whole lines that know their place, however the stream is cut', async () => {
  const property = fc.asyncProperty(
    fc.nat(3500),
    fc.integer({ min: 1, max: 9000 }),
    fc.boolean(),
    async (count, size, torn) => {
      const bytes = Buffer.from(
        Array.from({ length: count }, (_, at) => `${at + 1} é\r\n`).join('') + (torn ? `${count + 1} ` : ''),
      );
      const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const chunks = await chunksOf(pieces);
      expect(Buffer.concat(chunks.map((chunk) => chunk.bytes)).equals(bytes)).toBe(true);
      expect(chunks).toHaveLength(Math.ceil((count + Number(torn)) / 1000));
      for (const chunk of chunks) {
        expect(bytes.subarray(chunk.start, chunk.end).equals(chunk.bytes)).toBe(true);
        expect(parseInt(Buffer.from(chunk.bytes).toString())).toBe(chunk.line);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('of a line far past the limit only the start is held, and the next line is still found', async () => {
  const megabyte = Buffer.alloc(2 ** 20, 'x');
  const [long, next] = await chunksOf([Buffer.from('a\n'), ...Array(200).fill(megabyte), Buffer.from('\nb\n')]);
  expect([long.bytes.length, long.end]).toEqual([CHUNK_LIMIT, 200 * 2 ** 20 + 3]);
  expect([next.line, Buffer.from(next.bytes).toString()]).toEqual([3, 'b\n']);
});
