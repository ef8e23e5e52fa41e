import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withBytes } from './with-bytes';

const textOf = (bytes) => new TextDecoder().decode(bytes);

test('a reader gets its own Blob’s bytes, whatever was read before it', async () => {
  for (const parts of [['long', 'er'], ['ab'], [], ['x'.repeat(5_000_000), 'y'], ['c']]) {
    expect(await withBytes(new Blob(parts), textOf)).toBe(parts.join(''));
  }
});

test('bytes stay as they are until their reader is done', async () => {
  const both = await withBytes(new Blob(['outer']), async (bytes) => [
    await withBytes(new Blob(['inner']), textOf),
    textOf(bytes),
  ]);
  expect(both).toEqual(['inner', 'outer']);
});

test('a file that changed after it was chosen is refused, with the remedy', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'okay-guard-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'day'), 'two\nlines\n');
  const blob = await openAsBlob(join(folder, 'day'));
  writeFileSync(join(folder, 'day'), 'one\n');
  await expect(withBytes(blob, textOf)).rejects.toThrow(/a file that changed, open it again/);
});
