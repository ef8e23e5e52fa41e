import { expect, test } from 'vitest';
import { parsePolicy } from '../../core/syntax/parse';
import { proofTrees } from './proof-steps';

const flat = (steps) => steps.flatMap((step) => [step, ...flat(step.from)]);

test('shows each atom as written, and a clause’s comparisons and its `not` with the values', () => {
  const { policy } = parsePolicy(`fact banned("eve")
can_pay(A, N) if agent(A), argument("amount", N), N * 2 < 50, not banned(A) because "{A} is trusted"`);
  const certificate = [
    { holds: ['agent', 'shop'] },
    { holds: ['argument', 'amount', 9] },
    { holds: ['can_pay', 'shop', 9], line: 2, from: [0, 1] },
  ];
  expect(proofTrees({ certificate }, policy).trees).toMatchObject([
    {
      claim: 'can_pay("shop", 9)',
      because: 'shop is trusted',
      checks: ['9 * 2 is less than 50', 'not banned("shop")'],
      from: [{ claim: 'the agent is shop' }, { claim: 'amount is 9' }],
    },
  ]);
});

test('does not take a stated fact without a line for a fact of the call', () => {
  const [step] = proofTrees({ certificate: [{ holds: ['role', '[masked]', 'lead'] }] }).trees;
  expect(step).toMatchObject({ kind: 'fact', claim: 'role([masked], "lead")' });
});

test('draws each step’s grounds once, however deep, shared or circular the certificate', () => {
  const certificate = Array.from({ length: 40 }, (_, index) => ({
    holds: ['step', index],
    line: 1,
    from: index === 0 ? [39] : [index - 1, index - 1],
  }));
  const steps = flat(proofTrees({ certificate }).trees);
  expect(new Set(steps.map(({ index }) => index)).size).toBe(40);
  expect(steps.filter(({ from }) => from.length > 0)).toHaveLength(39);
});
