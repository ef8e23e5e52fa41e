import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { brief, check, found, lines, N } from '../../../tests/small-check';
import { chainOf, rehash, smallLines, textOf } from '../../../tests/small-journal';
import { findingLine, headline } from './sentences';

const places = lines.map((_, index) => index);
const pairs = places.flatMap((a) => places.map((b) => [a, b]));

describe.each([
  ['with chain.json', {}],
  ['with lines alone', { chain: undefined, policies: undefined }],
])('one fault gives one finding, %s', (_, given) => {
  const anchored = !('chain' in given);

  test('every byte of the file, changed', async () => {
    const three = lines.slice(0, 3);
    const bytes = Buffer.from(textOf(three));
    const options = { ...given, unchallenged: true, ...(anchored && { chain: chainOf(three) }) };
    for (let at = 0, seq = 1; at < bytes.length; seq += bytes[at++] === 10 ? 1 : 0) {
      for (const byte of [bytes[at] ^ 1, bytes[at] ^ 4, 10, 34].filter((byte) => byte !== bytes[at])) {
        const { findings } = await check(Uint8Array.from(bytes).with(at, byte), options);
        const line = byte === 10 && bytes[at] === 123 && (bytes[at - 1] ?? 10) === 10 ? seq + 1 : seq;
        // A vertical tab after the last record is only blank space.
        if (at === bytes.length - 1 && byte === 11) continue;
        expect(findings, `byte ${at} made ${byte}`).toMatchObject([
          { kind: expect.stringMatching(/changed|unreadable/), seq, line, file: 'day.jsonl' },
        ]);
      }
    }
  });

  test.each([
    ['content', { id: 'other' }],
    ['prev', { prev: 'f'.repeat(64) }],
    ['seq, to a number in use', { seq: 4 }],
    ['seq, to a new number', { seq: 99 }],
    ['policy', { policy: { name: 'small', hash: 'a'.repeat(64) } }],
  ])('%s changed, with the old hash or a new one', async (_, change) => {
    for (const at of places.filter((at) => at + 1 !== change.seq)) {
      const edited = JSON.stringify({ ...JSON.parse(lines[at]), ...change });
      expect(await found(lines.with(at, edited), given)).toEqual([`changed ${at + 1}`]);
      if (at === N - 1 && !anchored) continue;
      expect(await found(lines.with(at, rehash(lines[at], change)), given)).toEqual([`changed ${at + 1}`]);
    }
  });

  test('every deletion of a record or a block', async () => {
    for (const [from, to] of pairs.filter(([from, to]) => from <= to)) {
      const unseen = !anchored && (from === 0 || to === N - 1);
      expect(await found(lines.toSpliced(from, to - from + 1), given)).toEqual(
        unseen ? [] : [from === to ? `missing ${from + 1}` : `missing ${from + 1} ${to + 1}`],
      );
    }
  });

  test('every swap', async () => {
    for (const [a, b] of pairs.filter(([a, b]) => a < b)) {
      const { findings } = await check(lines.with(a, lines[b]).with(b, lines[a]), given);
      expect(findings).toMatchObject([{ kind: 'moved', text: `#${a + 1} and #${b + 1} have changed places.` }]);
    }
  });

  test('every move', async () => {
    for (const [from, to] of pairs.filter(([from, to]) => Math.abs(from - to) > 1)) {
      expect(await found(lines.toSpliced(from, 1).toSpliced(to, 0, lines[from]), given)).toEqual([`moved ${from + 1}`]);
    }
    expect(await found([...lines.slice(3), ...lines.slice(0, 3)], given)).toEqual(['moved 1 3']);
  });

  test('every repeat, fork and edited copy, wherever it is put', async () => {
    for (const at of places) {
      for (const to of [...places, N]) {
        expect(await found(lines.toSpliced(to, 0, lines[at]), given)).toEqual([`repeated ${at + 1}`]);
        const forked = await check(lines.toSpliced(to, 0, rehash(lines[at], { id: 'fork' })), given);
        expect(brief(forked), `${at} put at ${to}`).toEqual([`forked ${at + 1}`]);
        if (anchored || at < N - 1) expect(forked.findings[0].line).toBe(to + 1);
        const copy = lines[at].replace('get_order', 'got_order');
        expect(await found(lines.toSpliced(to, 0, copy), given), `${at} at ${to}`).toEqual([`changed ${at + 1}`]);
      }
    }
    expect(await found([...lines, ...lines], given)).toEqual(['repeated 1 7']);
  });

  test('every line torn, and a last line torn at every length', async () => {
    for (const at of places) {
      expect(await found(lines.with(at, lines[at].slice(0, 99)), given)).toEqual([`unreadable ${at + 1}`]);
    }
    for (let length = 1; length < lines[N - 1].length; length++) {
      const torn = textOf(lines.slice(0, -1)) + lines[N - 1].slice(0, length);
      expect(brief(await check(torn, given))).toEqual([`unreadable ${N}`]);
    }
  });

  test('a repeated key, at any depth, even with the same value', async () => {
    for (const at of places) {
      for (const [from, to] of [
        ['{"action":', '{"id":"x","action":'],
        ['"agent":"shop"', '"agent":"evil","\\u0061gent":"shop"'],
        ['"v":1', '"v":1,"v":1'],
      ]) {
        const { findings } = await check(lines.with(at, lines[at].replace(from, to)), given);
        expect(findings).toMatchObject([
          { kind: 'changed', seq: at + 1, text: expect.stringMatching(/repeats a key/) },
        ]);
      }
    }
  });

  test.each([
    ['9000', '9000.0000000000000001', true],
    ['9000', '8999.9999999999999', true],
    ['0', '1e-999', true],
    ['9007199254740992', '9007199254740993', true],
    ['1234567890123456800', '1234567890123456789', true],
    ['9000', '9000.00000000000000000', false],
    ['0.1', '0.10000000000000001', false],
    ['1234567890123456800', '1.2345678901234568e+18', false],
    ['1234567890123456800', '1234567890123456800', false],
    ['1e+21', '1000000000000000000000', false],
  ])('%s written as %s, which is the same double, is changed: %s', async (sealed, written, isChanged) => {
    const line = rehash(lines[0], { outcome: { status: 'ok', answer: ['9000.0000000000000001', Number(sealed)] } });
    expect(line).toContain(`,${sealed}]`);
    const respelt = line.replace(`,${sealed}]`, `, ${written}]`);
    const options = { ...given, ...(anchored && { chain: chainOf([line]) }) };
    expect(await found([respelt], options)).toEqual(isChanged ? ['changed 1'] : []);
  });

  test.each(['junk', '{}', '[1]', 'null'])('a stray line, %s, stands in no record’s place', async (junk) => {
    const { findings } = await check(lines.toSpliced(2, 0, junk), given);
    expect(findings.map(findingLine)).toEqual([
      'unreadable: The text after #2 is torn or is not a record. (day.jsonl, line 3)',
    ]);
  });
});

test('faults of several kinds are all reported, in order', async () => {
  const many = smallLines(20);
  const damaged = many
    .with(1, many[1].replace('Zoë', 'Zoe'))
    .with(14, many[15])
    .with(15, many[14])
    .with(11, rehash(many[11], { id: 'x' }))
    .toSpliced(8, 0, many[7])
    .toSpliced(4, 1)
    .slice(0, -2);
  const result = await check(damaged, { chain: chainOf(many) });
  expect(brief(result)).toEqual(['changed 2', 'missing 5', 'repeated 8', 'changed 12', 'moved 15', 'missing 19 20']);
  expect(headline(result)).toBe('The journal is broken: 6 findings in 18 records.');
  expect(result.changed).toContainEqual([2, 2]);
  expect(result.changed.flat()).not.toContain(8);
});

test('no other arrangement of the lines is whole', async () => {
  const pool = [...lines, ...lines.map((line) => rehash(line, { id: 'x' })), 'junk'];
  const arrangement = fc.oneof(fc.array(fc.constantFrom(...pool)), fc.shuffledSubarray(lines, { minLength: N - 1 }));
  const property = fc.asyncProperty(arrangement, async (some) => {
    expect((await check(some)).verdict).toBe(some.join() === lines.join() ? 'whole' : 'broken');
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
