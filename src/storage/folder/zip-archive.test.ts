import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { expect, test } from 'vitest';
import { datedJournal } from '../../../tests/dated-journal';
import { createStagedFile } from '../indexeddb/staging';
import { readZip, writeZip } from './zip-archive';

const { files, lines } = await datedJournal(['2026-12-01', '2026-12-02']);
const quiet = () => undefined;

async function zipOf(contents, options = {}) {
  const zip = new ZipWriter(new BlobWriter(), options);
  for (const [path, text] of Object.entries(contents)) await zip.add(path, new BlobReader(new Blob([text])));
  return Buffer.from(await (await zip.close()).arrayBuffer());
}

async function read(bytes) {
  const out = await createStagedFile(undefined);
  return { ...(await readZip(new File([bytes], 'j.zip'), out, quiet)), unpacked: out.size };
}

async function expectWhole(bytes) {
  const { layout } = await read(bytes);
  expect(await new Blob([...layout.lines.values()]).text()).toBe(lines.join(''));
  expect(await layout.chain.text()).toBe(files['chain.json']);
  expect(await new Blob([...layout.policies.values()]).text()).toBe('allow *\n');
}

/** Changes the size that the first entry claims, in its local header and in the central directory. */
function claiming(size, bytes) {
  bytes.writeUInt32LE(size, 22);
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  return bytes;
}

test('what is written is read back', async () => {
  const blobs = Object.entries({ 'policies/': '', ...files }).map(([path, text]) => [
    `journal/${path}`,
    new Blob([text]),
  ]);
  await expectWhole(await writeZip(new Map(blobs), await createStagedFile(undefined), quiet));
});

test.each([{ zip64: true }, { dataDescriptor: true }, { dataDescriptor: false }, { level: 0 }])(
  'a zip made with %j and backslashes is read',
  async (options) => {
    const paths = Object.entries(files).map(([path, text]) => [`a/journal/${path}`.replaceAll('/', '\\'), text]);
    await expectWhole(await zipOf(Object.fromEntries(paths), options));
  },
);

test('a bomb is refused before anything is unpacked', async () => {
  const bomb = claiming(4e9, await zipOf({ 'a.jsonl': lines[0] }, { dataDescriptor: false }));
  expect(await read(bomb)).toMatchObject({ problem: expect.stringContaining('would unpack to 4.0 GB'), unpacked: 0 });
});

test('a bomb that claims to be small is stopped at the size that it claims', async () => {
  const { problem, unpacked } = await read(
    claiming(1000, await zipOf({ 'a.jsonl': 'x'.repeat(2e7) }, { dataDescriptor: false })),
  );
  expect(problem).toMatch(/not the size that it claims/);
  expect(unpacked).toBeLessThanOrEqual(1000);
});

test('a zip that is cut short, damaged or locked is refused with the cause', async () => {
  const stored = await zipOf(files, { level: 0 });
  expect((await read(stored.subarray(0, -200))).problem).toMatch(/^j\.zip is damaged or cut short/);
  stored[stored.indexOf('get_order')] ^= 1;
  expect((await read(stored)).problem).toMatch(/^j\.zip is damaged/);
  expect((await read(await zipOf(files, { password: 'a', zipCrypto: true }))).problem).toMatch(/has a password/);
});
