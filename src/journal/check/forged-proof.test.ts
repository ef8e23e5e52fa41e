// A forger changes a record that was allowed by a proof, and hashes the chain anew.
import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/memory-guard';
import { brief, check } from '../../../tests/small-check';
import { chainOf, hashOf, rehash } from '../../../tests/small-journal';

const POLICY = 'allow pay when may(amount)\nmay(N) if argument("amount", N), N <= 100\n';

const raise = (line) => line.replace('"arguments":{"amount":90}', '"arguments":{"amount":900}');
const unproved = (line, change = {}) =>
  rehash(raise(line), { decision: { ...JSON.parse(line).decision, proofs: undefined, by: 'rule', ...change } });

test.each([
  ['nothing', (line) => rehash(line, {}), []],
  ['the amount', (line) => rehash(raise(line), {}), ['certificate 1']],
  [
    'the amount, with "proof" escaped',
    (line) => rehash(raise(line), {}).replaceAll('proof', 'pr\\u006fof'),
    ['certificate 1'],
  ],
  ['the amount, with the proof deleted', unproved, ['certificate 1']],
  ['the amount, by default', (line) => unproved(line, { by: 'default', rule: undefined }), ['certificate 1']],
  ['the amount, by the guard', (line) => unproved(line, { by: 'guard', rule: undefined }), ['certificate 1']],
  ['the amount, and the spelling of the effect', (line) => unproved(line, { effect: 'allow ' }), ['certificate 1']],
])('changing %s', async (_, forge, findings) => {
  const world = await memoryGuard(POLICY);
  await world.call('pay', { amount: 90 });
  const forged = [forge(world.sealed[0].line)];
  const result = await check(forged, { chain: chainOf(forged), policies: new Map([[hashOf(POLICY), POLICY]]) });
  expect(brief(result)).toEqual(findings);
});
