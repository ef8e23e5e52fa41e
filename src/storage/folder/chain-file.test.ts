import { expect, test } from 'vitest';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { printChain, readChain } from './chain-file';

test('a chain is read back, with a byte-order mark and members that are not known', () => {
  const chain = { ...EMPTY_CHAIN, later: true };
  expect(readChain(`\uFEFF${printChain(chain)}\r\n`)).toEqual({ ok: true, chain });
});

test.each([
  [null, /not a JSON object/],
  [{ ...EMPTY_CHAIN, v: '1' }, /"v"/],
  [{ ...EMPTY_CHAIN, start: { seq: 0, prev: EMPTY_CHAIN.start.prev } }, /"start"/],
  [{ ...EMPTY_CHAIN, head: { seq: 1, hash: 'abc' } }, /"head"/],
  [{ ...EMPTY_CHAIN, start: { ...EMPTY_CHAIN.start, seq: 5 } }, /comes before/],
  [{ v: 2 }, /format 2.*Update/],
])('%j is refused', (value, why) => {
  const newer = value?.v === 2;
  expect(readChain(JSON.stringify(value))).toEqual({ ok: false, problem: expect.stringMatching(why), newer });
});
