import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainDecision } from '../../../policy/explain/explain';
import { maskObserved, observe } from '../../guard/observe';
import { parseOrThrow } from '../../syntax/parse';
import { History } from '../history';

const policy = parseOrThrow(`keep requests
block pay when n = 3 and (order comes from user or request() = "b" or n comes from answers(* in this run))
block pay when sum(n of pay with same order in 20s) + count(* in this run)
  + count(pay with same order, n where it.outcome = "ok" in 1d) + sum(n of pay in 10s) > 1000
ask pay when answer(pay with same order in this run).left > 1
allow *`);

const call = fc.record({
  order: fc.constantFrom('a', 'a', 'b', '4242424242424242'),
  run: fc.constantFrom('r', 's'),
  second: fc.option(fc.nat(40), { nil: undefined }),
  n: fc.nat(3),
  status: fc.constantFrom('ok', 'ok', 'error'),
});
const maskedOf = ({ order, run, second, n, status }) => {
  const time = second === undefined ? undefined : new Date(second * 1000).toISOString();
  const action = {
    service: 's',
    operation: 'pay',
    agent: 'a',
    run,
    time,
    arguments: { order, n },
    requests: [['a'], ['b']][second],
  };
  const imported = { format: 'mcp', file: 'f' };
  return maskObserved({ id: 'x', action, outcome: { status, answer: { left: n, second } }, imported }, policy);
};

test('calls that were taken back leave no trace in later decisions', async () => {
  const batch = fc.record({ calls: fc.array(call, { maxLength: 40, size: 'max' }), kept: fc.boolean() });
  const property = fc.asyncProperty(fc.array(batch, { minLength: 2, maxLength: 5 }), async (batches) => {
    const [tried, plain] = [new History(policy), new History(policy)];
    let count = 0;
    for (const { calls, kept } of batches) {
      const masked = await Promise.all(calls.map(maskedOf));
      const decideIn = (history) =>
        masked.map((each, at) =>
          observe(each, { policy, hash: '' }, { history, seen: count + at, sealed: count + at }, explainDecision),
        );
      const takeBack = tried.mark();
      const drafts = decideIn(tried);
      if (kept) {
        expect(drafts).toEqual(decideIn(plain));
        count += drafts.length;
      } else takeBack(drafts.map((draft, at) => ({ ...draft, seq: count + at + 1 })));
      expect(tried.tickets.spans).toEqual(plain.tickets.spans);
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 60 });
});
