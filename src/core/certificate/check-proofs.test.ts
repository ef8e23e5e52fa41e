import { expect, test } from 'vitest';
import { draftBy, memoryGuard } from '../../../tests/deciding';
import { parseOrThrow } from '../syntax/parse';
import { checkProofs } from './check-proofs';

const TEXT = `allow pay when may(agent, n) and sold(items[*])
ask pay when sold(items[*])
fact role("shop", "lead")
fact covers("lead", "support")
fact limit("support", 200)
fact away("cy")
fact sold("cup")
acts_as(A, R) if role(A, R)
acts_as(A, R) if acts_as(A, S), covers(S, R) because "{S} covers {R}"
may(A, N) if agent(A), acts_as(A, R), limit(R, L), argument("n", N), not away(A), N <= L
  because "{A} may pay {N}"`;
const policy = parseOrThrow(TEXT);
const ARGS = { n: 90, items: ['pen', 'cup'] };

/** Every copy of a value with one part changed, removed, repeated or of another type. */
function* damaged(value) {
  yield* [null, '[masked]'];
  if (typeof value === 'number') yield* [value + 1, value - 1, String(value)];
  else if (typeof value === 'string') yield* [`${value}x`, 7];
  else {
    if (Array.isArray(value)) yield [...value, 'more'];
    for (const [key, part] of Object.entries(value)) {
      yield Array.isArray(value) ? value.toSpliced(key, 1) : { ...value, [key]: undefined };
      for (const other of damaged(part))
        yield Array.isArray(value) ? value.with(key, other) : { ...value, [key]: other };
    }
  }
}

test('a true proof checks, and every damaged one is rejected', async () => {
  const draft = await draftBy(TEXT, ARGS);
  expect(draft.decision.proofs.map(({ theorem }) => theorem)).toEqual([
    ['may', 'shop', 90],
    ['sold', 'cup'],
  ]);
  expect(checkProofs(draft, policy)).toEqual({ wrong: [], unchecked: 0 });
  const all = [...damaged(draft.decision.proofs)];
  expect(all.length).toBeGreaterThan(400);
  expect(
    all.filter(
      (proofs) => checkProofs({ ...draft, decision: { ...draft.decision, proofs } }, policy).wrong.length !== 1,
    ),
  ).toEqual([]);
});

test.each([
  ['another amount', (json) => json.replace('"n":90', '"n":91'), 'not a goal of line 1'],
  ['another operation', (json) => json.replace('"operation":"pay"', '"operation":"tip"'), 'no such rule'],
  ['another list', (json) => json.replace('["pen","cup"]', '["pen"]'), 'not a goal'],
  ['an amount past the limit, everywhere', (json) => json.replaceAll('90', '900'), 'needs N <= L'],
  ['a higher limit, everywhere', (json) => json.replaceAll('200', '999'), 'not the fact on the line'],
  ['a fact passed off as the call’s', (json) => json.replace(',"line":5', ''), 'names no line'],
  [
    'its proofs taken away',
    (json) => json.replace('"by":"proof"', '"by":"rule"').replace('"proofs"', '"gone"'),
    'has no proof',
  ],
])('a record with %s is rejected', async (_, forge, why) => {
  const forged = JSON.parse(forge(JSON.stringify(await draftBy(TEXT, ARGS))));
  expect(checkProofs(forged, policy).wrong).toEqual([expect.stringContaining(why)]);
});

test('a proof is rejected where a fact denies it', async () => {
  const stricter = parseOrThrow(TEXT.replace('away("cy")', 'away("shop")'));
  expect(checkProofs(await draftBy(TEXT, ARGS), stricter).wrong).toEqual([
    expect.stringContaining('not away(A), which is a fact'),
  ]);
});

test('steps on a masked value are unchecked, but masks cannot be made up', async () => {
  const draft = await draftBy(`${TEXT}\nmask n, items`, ARGS);
  expect(checkProofs(draft, policy)).toEqual({ wrong: [], unchecked: 3 });
  const open = {
    ...draft,
    action: { ...draft.action, arguments: ARGS },
    masked: draft.masked.filter((pointer) => pointer.startsWith('/decision')),
  };
  expect(checkProofs(open, policy).wrong).toEqual([expect.stringContaining('nothing in the call is')]);
});

test("the second decision is checked against the approver's arguments", async () => {
  const world = await memoryGuard(TEXT);
  await world.call('pay', { ...ARGS, n: 900 });
  await world.answer({ verdict: 'approved', arguments: JSON.stringify(ARGS) });
  await world.reply();
  const { record } = world.sealed[0];
  expect(checkProofs(record, policy).wrong).toEqual([]);
  record.person.arguments.n = 900;
  expect(checkProofs(record, policy).wrong).toEqual([expect.stringContaining('after the approval')]);
});

test('a proof that an earlier release made still checks where it told a decomposed text from the composed one', async () => {
  const text = 'allow pay when may("to")\nmay(P) if argument(P, N), N != "Müller"';
  const proved = JSON.stringify(await draftBy(text, { to: 'Meier' }));
  const record = JSON.parse(proved.replaceAll('Meier', 'Müller'.normalize('NFD')));
  expect(checkProofs(record, parseOrThrow(text)).wrong).toHaveLength(1);
  delete record.decision.evaluator;
  expect(checkProofs(record, parseOrThrow(text))).toEqual({ wrong: [], unchecked: 1 });
});
