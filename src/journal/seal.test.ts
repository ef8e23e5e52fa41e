import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../tests/shared-files';
import { EMPTY_CHAIN } from './chain';
import { canonical, seal, sealAfter } from './seal';

describe.skipIf(!hasShared)("other people's files", () => {
  test('the canonical form matches the RFC 8785 samples', () => {
    const names = readdirSync(shared('data/jcs/input'));
    expect(names).toHaveLength(6);
    for (const name of names) {
      const input = JSON.parse(readFileSync(shared(`data/jcs/input/${name}`), 'utf8'));
      expect(canonical(input)).toBe(readFileSync(shared(`data/jcs/output/${name}`), 'utf8'));
    }
  });

  test.each(['2026-12-01', '2026-12-02'])('sealing the example records of %s gives their exact bytes', async (day) => {
    const file = readFileSync(shared(`examples/journal/${day}.jsonl`), 'utf8');
    let written = '';
    for (const line of file.trimEnd().split('\n')) {
      written += `${(await seal({ ...JSON.parse(line), hash: undefined })).line}\n`;
    }
    expect(written).toBe(file);
  });
});

test('records are numbered and linked, and their time does not follow a clock that went back', async () => {
  const [first, second] = await sealAfter(EMPTY_CHAIN.head, [{ id: 'a' }, { id: 'b' }], '2026-03-02T00:00:00.000Z');
  const [third] = await sealAfter(second.record, [{ id: 'c' }], '2020-01-01T00:00:00.000Z');
  expect(first.record).toMatchObject({ seq: 1, prev: '0'.repeat(64) });
  expect(second.record).toMatchObject({ seq: 2, prev: first.record.hash });
  expect(third.record).toMatchObject({ seq: 3, prev: second.record.hash, time: '2026-03-02T00:00:00.000Z' });
});
