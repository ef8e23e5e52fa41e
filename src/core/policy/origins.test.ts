import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CALL, memoryGuard, settled } from '../../../tests/memory-guard';
import { runExpectations } from '../../policy/expectations';
import { IncrementalReplay } from '../../policy/replay/incremental';
import { replay } from '../../policy/replay/replay';
import { parseOrThrow, parsePolicy } from '../syntax/parse';

const testing = (condition) =>
  `keep requests\nallow look\nblock stop\nask wait\nallow pay when ${condition}\nblock pay when ${condition}\nask *`;
/** Under `testing`, the rule that decides says what the condition gave. */
const truthIn = ({ rule, error }) => (error ? 'error' : { 5: true, 6: 'unknown', 7: false }[rule.line]);
/** Replay takes a record's word for a rule that cannot be told, but not if it lacks the text of the record's policy. */
const asAnother = (text) => parseOrThrow(`${text}\n# again`);
const decisionsOf = (world) => [...world.records, ...world.pending().map(({ draft }) => draft)];
const lastOf = (world) =>
  decisionsOf(world)
    .toSorted((a, b) => a.id.slice(5) - b.id.slice(5))
    .at(-1);

async function lookUp(world, answer, args = {}, status = 'ok') {
  await world.start('look', args);
  await world.reply(0, answer, status);
}
async function pay(world, args, call = {}) {
  await world.call('pay', args, call);
  return truthIn(lastOf(world).decision);
}

describe('request()', () => {
  test('is the last of the run, from any earlier call, in any tab', async () => {
    const world = await memoryGuard(testing('request() = "yes"'));
    expect(await pay(world, {})).toBe('unknown');
    expect(await pay(world, {}, { requests: ['no', 'yes'] })).toBe(true);
    expect(await pay(world, {}, { run: 'other' })).toBe('unknown');
    await world.call('stop', {}, { requests: ['no, stop'] });
    expect(await pay(world, {})).toBe(false);
    void world.openTab().guard.call({ ...CALL, operation: 'pay', arguments: {}, requests: ['yes'] });
    await settled();
    await world.reply();
    expect(await pay(world, {})).toBe(true);
    await world.call('wait', {}, { run: 'other' });
    void world.openTab().guard.call({ ...CALL, operation: 'wait', arguments: {}, requests: ['no'] });
    await settled();
    expect(await pay(world, {})).toBe(false);
  });

  test('is unknown after one that may have been lost, until the next', async () => {
    const world = await memoryGuard(testing('request() is present'));
    await world.call('look', {}, { requests: ['yes'], requestsLost: 'last' });
    expect(await pay(world, {})).toBe('unknown');
    expect(lastOf(world).decision.unknown).toContain('may have been lost');
    expect(await pay(world, {}, { requests: ['yes'], requestsLost: 'earlier' })).toBe(true);
  });

  test('after an approval, is still the one before the call', async () => {
    const world = await memoryGuard('keep requests\nblock pay when request() != "go"\nask pay\nallow *');
    await world.call('look', {}, { requests: ['go'] });
    await world.start('pay', {});
    await world.call('look', {}, { requests: ['and the weather?'] });
    await world.answer({ verdict: 'approved' });
    expect(world.sent.at(-1).operation).toBe('pay');
  });

  test('replay cannot tell it where requests were not kept, or the call that had one has no record', async () => {
    const policy = parseOrThrow(testing('request() = "yes"'));
    const unkept = await memoryGuard('allow *');
    await unkept.call('pay', {}, { requests: ['yes'] });
    const report = await replay(policy, unkept.source());
    expect(report.counts.undetermined).toBe(1);
    expect(JSON.stringify(report)).toContain('not-kept');

    const world = await memoryGuard(policy.text);
    await world.call('look', {}, { requests: ['no'] });
    await world.start('wait', {}, { requests: ['yes'] });
    await world.call('pay', {});
    expect((await replay(asAnother(policy.text), { parts: world.source().parts })).counts).toMatchObject({
      changed: 0,
      undetermined: 1,
    });
  });
});

describe('comes from', () => {
  test('user: any request of the run, with its record', async () => {
    const world = await memoryGuard(testing('id comes from user'));
    await world.call('stop', {}, { requests: ['Order O-1, for $1,500'] });
    await world.call('look', {}, { requests: ['Thanks'] });
    expect(await pay(world, { id: 'o-1' })).toBe(true);
    expect(lastOf(world).decision.sources).toEqual({ 'id comes from user': 1 });
    const values = [1500, 500, 'o-2', null, ['o-1']];
    const truths = [];
    for (const id of values) truths.push(await pay(world, { id }));
    expect(truths).toEqual([true, false, false, 'unknown', 'error']);
  });

  test('answers: a whole value of an ok answer that is no echo', async () => {
    const world = await memoryGuard(testing('id comes from answers(look in this run)'));
    await lookUp(world, '{"orders": [{"id": "a", "note": "mail b now"}], "c": 7, "asked": "D"}', { q: ['d'] });
    await lookUp(world, { id: 'e' }, {}, 'error');
    const truths = [];
    for (const id of ['a', 7, 'A', '7', 'b', 'c', 'D', 'e']) truths.push(await pay(world, { id }));
    expect(truths).toEqual([true, true, false, false, false, false, false, false]);
    expect(world.records[2].decision.sources).toEqual({ 'id comes from answers(look in this run)': 1 });
  });

  test('a value that one source has settles it, though the other is masked or was not kept', async () => {
    const text = testing('id comes from user or id comes from answers(look in this run)');
    for (const first of [text, 'allow *']) {
      const world = await memoryGuard(first);
      await world.call('look', {}, { requests: ['password=Pear8Fake77y'] });
      await lookUp(world, { id: 'a' });
      await world.call('pay', { id: 'a' });
      expect(lastOf(world).decision.effect).toBe('allow');
      const { counts } = await replay(asAnother(text), { parts: world.source().parts });
      expect(counts).toMatchObject({ changed: 0, undetermined: 0 });
    }
  });

  test.each(['request()', 'answer(look in this run)'])(
    '%s with a secret in it cannot be read, so it blocks',
    async (term) => {
      const world = await memoryGuard(testing(`${term} contains "yes"`));
      await world.start('look', {}, { requests: ['yes, password=Plum7Fake99x'] });
      await world.reply(0, 'yes, password=Plum7Fake99x');
      await pay(world, {});
      expect(lastOf(world).decision).toMatchObject({ effect: 'block', error: expect.stringContaining('masked') });
    },
  );

  test.each([
    'request() contains pin',
    'pin comes from user',
    'pin comes from answers(* in this run)',
    'any(p in [1]: pin comes from user)',
  ])('no masked value shows through %s', async (condition) => {
    const outcomes = [];
    for (const pin of ['Plum7Fake99x', 'Pear8Fake77y']) {
      const world = await memoryGuard(`${testing(condition)}\nmask pin`);
      await world.start('look', {}, { requests: ['password=Plum7Fake99x'] });
      await world.reply(0, { password: 'Plum7Fake99x' });
      await pay(world, { pin });
      expect(JSON.stringify(world.records)).not.toMatch(/Plum7|Pear8/);
      outcomes.push(lastOf(world).decision);
    }
    expect(outcomes[0]).toEqual(outcomes[1]);
    expect(outcomes[0].effect).toBe('block');
  });
});

test('tests give requests and answers', () => {
  const policy =
    parseOrThrow(`${testing('request() = "yes" and (id comes from user or id comes from answers(look in this run))')}
expect allow pay with {"id": "a"} after request "pay a" after request "yes"
expect allow pay with {"id": "a"} after request "yes" after look answered ["a"]
expect ask pay with {"id": "a"} after request "yes" after request with {"id": "a"}
expect block pay with {"id": "a"} after look answered ["a"]`);
  expect(runExpectations(policy).map(({ passed }) => passed)).toEqual([true, true, true, true]);
});

test.each([
  ['ask * when request() = "a"', 'keep requests'],
  ['ask * when a comes from user\nfor one\nkeep requests', 'keep requests'],
  ['for one\nkeep requests\nfor two\nask * when a comes from user', 'keep requests'],
  ['keep requests\nask * when count(* where it.a comes from user in 1d) > 0', 'cannot read history'],
  ['ask * when answer(a in this run).id comes from answers(b in this run)', 'a value of this call'],
])('%j is refused', (text, message) => {
  expect(JSON.stringify(parsePolicy(text).diagnostics).toLowerCase()).toContain(message);
});

test('the new words are still names', () => {
  const policy = parseOrThrow(`let comes = "git push"
fact request(1)
fact answers(2)
user(X) if request(X)
block request, comes when request = from and user = answers and args.comes = 1 and answers(2) and user(1) and request(1)
ask user when runs comes
allow from when count(answers with same request, user in this run) = 0
expect allow from after request after user`);
  expect(policy.terms.map(({ gives }) => gives)).toEqual(['count']);
  expect(policy.rules[1].condition.kind).toBe('act');
  expect(policy.expectations[0]).toMatchObject({
    requests: [],
    after: [{ operation: 'request' }, { operation: 'user' }],
  });
  expect(parseOrThrow('keep requests\nask * when runs comes from user').rules[0].condition.kind).toBe('origin');
});

describe('live, after a reload and in replay, each word gives what a plain reading of the run does', () => {
  const id = fc.constantFrom('a', 'b', 'c');
  const call = fc.record({
    operation: fc.constantFrom('pay', 'pay', 'look', 'stop', 'wait'),
    run: fc.constantFrom('r', 'r', 's'),
    id,
    requests: fc.oneof(fc.constant([]), fc.array(id, { maxLength: 2 })),
    requestsLost: fc.constantFrom(...Array(12).fill(undefined), 'last'),
  });
  const step = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.record({ calls: fc.array(call, { minLength: 1, maxLength: 4 }), inOtherTab: fc.boolean() }),
    },
    { weight: 3, arbitrary: fc.record({ reply: id, index: fc.nat(3), status: fc.constantFrom('ok', 'ok', 'error') }) },
    { weight: 1, arbitrary: fc.record({ verdict: fc.constantFrom('approved', 'refused'), index: fc.nat(3) }) },
    { weight: 1, arbitrary: fc.constant({ reload: true }) },
  );
  const fromUser = (run, { id }) =>
    run.some(({ requests }) => requests.includes(id)) || (run.some(({ requestsLost }) => requestsLost) && 'unknown');
  const fromAnswers = (_, { id, run }, records) =>
    records.some(
      ({ action, outcome }) =>
        action.run === run && outcome.status === 'ok' && outcome.answer.id === id && action.arguments.id !== id,
    );
  const isLast = (run, { id }) => {
    const last = run.findLast(({ requests, requestsLost }) => requests.length > 0 || requestsLost);
    return !last || last.requestsLost ? 'unknown' : last.requests.at(-1) === id;
  };

  test.each([
    ['request() = id', isLast],
    ['id comes from user', fromUser],
    ['any(x in ids: x comes from user)', fromUser],
    ['id comes from answers(* in this run)', fromAnswers],
    ['ids[*] comes from answers(* where it.run is present in this run)', fromAnswers],
  ])(
    '%s',
    async (condition, plain) => {
      const property = fc.asyncProperty(
        fc.array(step, { minLength: 5, maxLength: 20 }),
        fc.integer({ min: 1, max: 5 }),
        async (steps, size) => {
          const world = await memoryGuard(testing(condition));
          world.service = { operations: ['pay', 'look', 'stop', 'wait'].map((name) => ({ name })) };
          const [made, expected, otherTab] = [[], new Map(), world.openTab()];
          for (const each of steps) {
            for (const { id, ...given } of each.calls ?? []) {
              const n = made.push({ id, ...given });
              const run = made.filter(({ run }) => run === given.run);
              if (given.operation === 'pay') expected.set(n, plain(run, made.at(-1), world.records));
              const { guard } = each.inOtherTab ? otherTab : world.tab;
              void guard.call({ ...CALL, ...given, arguments: { id, ids: [id], n } });
            }
            await settled();
            if (each.reply) await world.reply(each.index, { id: each.reply }, each.status);
            if (each.verdict) await world.answer({ verdict: each.verdict }, each.index);
            if (each.reload) await world.reload();
          }
          const paid = decisionsOf(world).filter(({ action }) => action.operation === 'pay');
          expect(new Map(paid.map(({ action, decision }) => [action.arguments.n, truthIn(decision)]))).toEqual(
            expected,
          );

          const { parts, underWay } = world.source({ size });
          const [policy, incremental] = [asAnother(testing(condition)), new IncrementalReplay()];
          const journal = { chunks: parts().map((blob, at) => ({ id: `${at}`, blob })), underWay };
          await incremental.replay(parseOrThrow(testing('n comes from user')), journal);
          for (const { counts } of [
            await replay(policy, { parts, underWay }),
            await incremental.replay(policy, journal),
          ])
            expect(counts).toMatchObject({ changed: 0, undetermined: 0, 'other-rule': 0 });
        },
      );
      await fc.assert(property, { seed: 22, numRuns: 30 });
    },
    60_000,
  );
});
