import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { FIXTURE, run, scratch } from './command';

/** A zip of one day's lines and many empty files. It is written by hand, since a library takes minutes over so many. */
function zipWithEmptyFiles(count) {
  const lines = readFileSync(join(FIXTURE, 'journal/2026-12-24.jsonl'));
  const files = [['2026-12-24.jsonl', lines], ...Array.from({ length: count }, (_, at) => [`${at}.txt`, Buffer.of()])];
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [name, content] of files) {
    const shared = Buffer.alloc(26);
    shared.writeUInt32LE(crc32(content), 10);
    for (const at of [14, 18]) shared.writeUInt32LE(content.length, at);
    shared.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    directory.push(Buffer.concat([Buffer.from('PK\x01\x02\0\0'), shared, place, Buffer.from(name)]));
    offset +=
      bodies[bodies.push(Buffer.concat([Buffer.from('PK\x03\x04'), shared, Buffer.from(name), content])) - 1].length;
  }
  const [listing, end] = [Buffer.concat(directory), Buffer.alloc(18)];
  for (const at of [4, 6]) end.writeUInt16LE(files.length, at);
  end.writeUInt32LE(listing.length, 8);
  end.writeUInt32LE(offset, 12);
  const zip = join(scratch(), 'many.zip');
  writeFileSync(zip, Buffer.concat([...bodies, listing, Buffer.from('PK\x05\x06'), end]));
  return zip;
}

const list = (zip) => run(['journal', '--home', zip], { node: ['--max-old-space-size=128'] });

test('a zip of too many files is refused, and one just under the limit is read, in a small heap', () => {
  expect(list(zipWithEmptyFiles(60_000))).toMatchObject({
    code: 2,
    err: expect.stringContaining('more than 50,000 files'),
  });
  expect(list(zipWithEmptyFiles(49_000))).toMatchObject({ code: 0, out: expect.stringContaining('list_orders') });
});
