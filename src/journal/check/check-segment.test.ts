import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { splitLines } from '../../../tests/small-check';
import { chainOf, hashOf, POLICY, rehash, smallLines, textOf } from '../../../tests/small-journal';
import { verify } from '../../core/journal/verify';
import { derive } from '../search/derive';
import { evidenceOf } from '../../core/journal/verify-journal';
import { ChainCheck } from './chain-check';
import { rightDerived } from './check-derived';
import { checkSegment } from './check-segment';

const lines = smallLines(9);
const inThrees = (all) => [0, 3, 6].map((at) => all.slice(at, at + 3));
const digest = async (bodies) => bodies.map(hashOf);
const bytesOf = (segment) => new Uint8Array(Buffer.from(textOf(segment)));
const WHOLE = { chain: chainOf(lines), policies: new Map([[hashOf(POLICY), POLICY]]) };

async function check(segments, { earlier = [], checkpoint, ...given } = {}) {
  const evidence = await evidenceOf({ ...WHOLE, ...given }, [{}], checkpoint);
  const options = { evidence, digest, time: 'now', earlier: new Map(earlier.map((each) => [each.lines, each])) };
  const chain = new ChainCheck(evidence);
  const checks = [];
  for (const bytes of segments.map(bytesOf)) {
    const each = await checkSegment(bytes, options);
    chain.add(each.check, {});
    checks.push(each);
  }
  return {
    result: chain.conclude().result,
    plain: await verify(splitLines(bytesOf(segments.flat())), evidence),
    checked: checks.flatMap(({ checked }) => checked ?? []),
    relied: checks.map(({ relied }) => relied),
  };
}

const { checked: earlier } = await check(inThrees(lines));

test('a second check parses nothing, but against a checkpoint it parses everything', async () => {
  expect((await check(inThrees(lines), { earlier })).relied).toEqual([true, true, true]);
  const checkpoint = WHOLE.chain.head;
  expect((await check(inThrees(lines), { earlier, checkpoint })).relied).toEqual([false, false, false]);
});

test('whatever happened since the first check, a second has the plain verdict, and if whole the full result', async () => {
  const place = fc.nat(2);
  const REWRITES = [
    (line) => line.replace('Zoë', 'Zoe'),
    (line) => rehash(line, { id: 'x' }),
    (line) => ` ${line}\r`,
    (line) => `${line}\n`,
    () => '',
  ];
  const step = fc.oneof(
    fc.tuple(place, place, fc.constantFrom(...REWRITES)).map(
      ([at, row, rewrite]) =>
        (all) =>
          all.toSpliced(at, 1, inThrees(lines)[at].with(row, rewrite(lines[3 * at + row]))),
    ),
    place.map((at) => (all) => all.toSpliced(at, 1)),
    fc.tuple(place, place).map(
      ([at, from]) =>
        (all) =>
          all.toSpliced(at, 0, inThrees(lines)[from]),
    ),
  );
  const ends = fc.tuple(fc.constantFrom(0, 0, 0, 1, 3, 4), fc.constantFrom(9, 9, 9, 8, 6, 5));
  const forge = fc.constantFrom(
    ...Array(4).fill((chain) => chain),
    (chain) => ({ ...chain, start: { ...chain.start, prev: 'f'.repeat(64) } }),
    (chain) => ({ ...chain, head: { ...chain.head, hash: 'f'.repeat(64) } }),
    () => undefined,
  );
  const given = fc.record({
    chain: fc.tuple(ends, forge).map(([[from, to], change]) => change(chainOf(lines.slice(from, to)))),
    policies: fc.constantFrom(...Array(5).fill(WHOLE.policies), new Map(), new Map([[hashOf(POLICY), 'x']]), undefined),
  });
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(step, { maxLength: 2 }), given, async (steps, evidence) => {
    const segments = steps.reduce((all, damage) => damage(all), inThrees(lines));
    const [again, full] = [await check(segments, { ...evidence, earlier }), await check(segments, evidence)];
    expect(again.result.verdict).toBe(again.plain);
    if (again.plain === 'whole') expect(again.result).toEqual(full.result);
    if (again.relied.includes(true)) seen.add(again.plain);
  });
  await fc.assert(property, { seed: 16, numRuns: 600 });
  expect([...seen].sort()).toEqual(['broken', 'whole']);
});

test('nothing is kept of records before the start, whose policies were not looked at', async () => {
  const { checked } = await check(inThrees(lines), { chain: chainOf(lines.slice(4)) });
  expect(checked.map(({ first }) => first.seq)).toEqual([7]);
});

test.each([
  ['an emptied index', ({ index }) => index.table.fill(0)],
  ['an index of another type', ({ index }) => (index.table = new Int8Array(index.table.buffer))],
  ['a changed entry', ({ summary }) => (summary.entries.agent[0] = 'other')],
  ['a changed offset', ({ summary }) => summary.offsets[1]--],
  ['no index', (derived) => delete derived.index],
  ['a cycle', ({ summary }) => (summary.entries.agent = summary)],
])('with %s, the segment is parsed again', async (_, edit) => {
  const bytes = bytesOf(lines);
  const fromLines = vi.fn(async () => derive(bytes));
  const first = await rightDerived(derive(bytes), undefined, fromLines);
  expect(await rightDerived(derive(bytes), first.digest, fromLines)).toEqual(first);
  expect(fromLines).toHaveBeenCalledTimes(1);
  const stored = derive(bytes);
  edit(stored);
  expect(await rightDerived(stored, first.digest, fromLines)).toEqual(first);
  expect(fromLines).toHaveBeenCalledTimes(2);
});
