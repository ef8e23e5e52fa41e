import { describe, expect, test } from 'vitest';
import { decisionBy, draftBy, memoryGuard } from '../../../tests/deciding';
import { canonical } from '../journal/canonical';
import { waitMs } from './decide';
import { runExpectations } from '../../policy/expectations';
import { covers } from './operations';
import { parseOrThrow } from '../syntax/parse';

async function truthOf(condition, args) {
  const [allowing, asking] = await Promise.all(
    ['allow', 'ask'].map((effect) => decisionBy(`${effect} pay when ${condition}`, args)),
  );
  if (allowing.error) return allowing.effect === 'block' && asking.effect === 'block' && 'error';
  return allowing.effect === 'allow' ? true : asking.effect === 'ask' ? 'unknown' : false;
}

test.each([
  ['a <= 5000', { a: 5000 }, true],
  ['a <= 5000', { a: 5001 }, false],
  ...['30000', [], {}, true, [1]].map((a) => ['a <= 5000', { a }, 'error']),
  ['a <= 5000', { a: null }, 'unknown'],
  ['a <= 5000', {}, 'unknown'],
  ['a > 5', '{"a": 12345678901234567890}', 'error'],
  ['a > 5', '{"a": 1e999}', 'error'],
  ['a > b', { a: '9', b: '10' }, 'error'],
  ['a >= "2026-01-01"', { a: '2026-02-01' }, true],
  ['a = "x"', { a: ['x'] }, 'error'],
  ['a != "x"', { a: 1 }, 'error'],
  ['a == {"x": [1], "y": 2}', { a: { y: 2, x: [1] } }, true],
  ['not a = 1', {}, 'unknown'],
  ['a = 1 and b = 1', { b: 2 }, false],
  ['a = 1 or b = 1', { b: 1 }, true],
  ['a = 1 or b = 1', { b: 2 }, 'unknown'],
  ['a = 1 or b = 1', { a: 1, b: 'x' }, true],
  ['b = 1 or a = 1', { a: 1, b: 'x' }, 'error'],
  ['a = 1 or a = 2 and b = 1', { a: 1, b: 2 }, true],
  ['a is present and a > 500', {}, false],
  ['a is missing', { a: null }, true],
  ['a + b = 0.3', { a: 0.1, b: 0.2 }, true],
  ['a * 3 - 1e-7 = 3.2999999', { a: 1.1 }, true],
  ['1 + 2 * -a - 1 = -4', { a: 2 }, true],
  ['a in ["x", "y"]', { a: 'y' }, true],
  ['a in ["x", "y"]', { a: 1 }, 'error'],
  ['a in [1, "1"]', { a: 2 }, false],
  ['a contains "b"', { a: 'abc' }, true],
  ['a contains "b"', { a: ['abc'] }, false],
  ['a contains "b"', { a: ['c', ['b']] }, 'error'],
  ['a starts with "a" and a ends with "c"', { a: 'abc' }, true],
  ['a matches "b+"', { a: 'abbc' }, true],
  ['a matches "^(a+)+$"', { a: `${'a'.repeat(5000)}!` }, false],
  ['length(a) = 2 and length(b) = 1', { a: '😀é', b: [0] }, true],
  ['length(a) = 2', { a: 12 }, 'error'],
  ['a[*].p > 100', { a: [{ p: 1 }, { p: 101 }] }, true],
  ['a[*].p > 100', { a: [{ p: 1 }, {}] }, 'unknown'],
  ['a[*].p > 100', { a: [{ p: 101 }, { p: '1' }] }, 'error'],
  ['a[*].p > 100', { a: { p: 101 } }, 'error'],
  ['a[*].p > 100', { a: [] }, false],
  ['a[*].p > 100', {}, 'unknown'],
  [
    'a[*].p * a[*].n > 10',
    {
      a: [
        { p: 9, n: 1 },
        { p: 1, n: 9 },
      ],
    },
    false,
  ],
  ['a[*][*] = 3', { a: [[1], [2, 3]] }, true],
  ['a[1] = 3', { a: [3] }, 'unknown'],
  ['a.length = 1', { a: [3] }, 'error'],
  ['constructor is missing and toString is missing', {}, true],
  ['__proto__.a = 1', '{"__proto__": {"a": 1}}', true],
  ['agent = "shop" and args.agent = "x" and args["odd key"] = 1', { agent: 'x', 'odd key': 1 }, true],
  ['count(pay with same a in 1d) = 0', {}, 'unknown'],
])('%s on %j is %s', async (condition, args, truth) => {
  expect(await truthOf(condition, args)).toBe(truth);
});

test.each([
  ['a <= 5000', { a: 30000 }, 'a = 30000, not <= 5000'],
  ['a <= b', { a: 3, b: 2 }, 'a = 3, not <= b (2)'],
  ['not a > 1', { a: 3 }, 'a = 3, which is > 1'],
  ['a = 1 or b contains "x"', { a: 3, b: 'y' }, 'a = 3, not = 1; b = "y", which does not contain "x"'],
  ['a in [1, 2]', { a: 3 }, "a = 3, not in the rule's list"],
  ['a in [1, 2]', {}, 'a is missing, so a in […] is unknown'],
  ['runs ["ls", "pwd"]', {}, 'the call does not run any that the rule lists'],
  ['does ["deploy", "lose work"]', {}, 'not seen to have an effect that the rule lists'],
  ['a > 1', {}, 'a is missing, so a > 1 is unknown'],
  ['a is present', {}, 'a is missing'],
  ['a[*].p > 9', { a: [{ p: 1 }] }, 'no element of a passes: a[0].p = 1, not > 9'],
  ['a[*].p > 9', { a: [] }, 'a is empty'],
  ['a[*].p is present', { a: [] }, 'a is empty'],
  ['a = "x"', { a: '😀'.repeat(500) }, `a = "${'😀'.repeat(99)}…", not = "x"`],
])('%s says why it did not apply', async (condition, args, why) => {
  expect((await decisionBy(`allow pay when ${condition}`, args)).tried).toEqual([{ line: 1, why }]);
});

test('a missing value satisfies block, and the decision names the remedy', async () => {
  const decision = await decisionBy('block pay when amount > 500\nallow *', {});
  expect(decision).toMatchObject({ effect: 'block', values: { amount: null } });
  expect(decision.unknown).toMatch(/^amount is missing.*amount is present and amount > 500$/);
});

test('a wrong type blocks, and is named', async () => {
  expect(
    await decisionBy('ask pay when items[*].price > 5\nallow *', { items: [{ price: 1 }, { price: '9' }] }),
  ).toMatchObject({
    effect: 'block',
    by: 'rule',
    error: 'items[1].price = "9", which is text, not a number',
    values: { 'items[*].price': '9' },
  });
});

test('unreadable arguments are blocked by the guard', async () => {
  expect(await decisionBy('allow *', '{"a":')).toMatchObject({ effect: 'block', by: 'guard', tried: [] });
});

test('* in an operation stands for any text', () => {
  const fits = (name, operation) => covers([{ name }], operation);
  expect([
    fits('a*b*b', 'abb'),
    fits('a*b*b', 'ab'),
    fits('a*a', 'a'),
    fits('a.*', 'ab'),
    fits('*', ''),
    fits('a', 'A'),
  ]).toEqual([true, false, false, false, true, false]);
});

describe('an explanation shows nothing of a masked value', () => {
  const logic =
    'mask pin, box\nfact owner("7351", "ana")\nfact boss("ana", "bea")\nknown(A) if agent(A), argument("pin", P), owner(P, U), boss(U, B) because "{U} under {B} has {P}"\nbig(A) if agent(A), argument("pin", P), P > 1\nshort(A) if agent(A), argument("pin", P), P = "1"';
  test.each([
    'pin != "7351"',
    'not pin = "7351"',
    'pin = "7351"',
    'pin > 5',
    'length(pin) * 1837 + 3 = 0',
    'length(pin) = 4',
    'box.n + 1 < 0',
    'box.n = n',
    'box.n != n',
    'box.list[*] = 0',
    'box.n.deep = 0',
    'known(agent)',
    'not known(agent)',
    'owner(pin, "ana")',
    'big(agent)',
    'short(agent)',
  ])('%s', async (condition) => {
    const draft = await draftBy(`allow pay when ${condition}\n${logic}`, {
      pin: '7351',
      n: 7350,
      box: { n: 7350, list: [7351] },
    });
    // The rule's text is the policy's, and `n` is not masked.
    const said = JSON.stringify({
      ...draft.decision,
      rule: undefined,
      values: { ...draft.decision.values, n: undefined },
    });
    expect(said).not.toMatch(condition.includes('"ana"') ? /735/ : /735|ana|bea|:4\b/);
    const pointed = draft.masked.filter((pointer) => pointer.startsWith('/decision/'));
    const texts = pointed.map((pointer) =>
      pointer
        .split('/')
        .slice(1)
        .reduce((value, step) => value[step], draft),
    );
    expect(texts.join().split('[masked]')).toHaveLength(said.split('[masked]').length);
  });

  test('and the text "[masked]" from an agent is ordinary', async () => {
    const draft = await draftBy('allow pay when length(note) = 8', { note: '[masked]' });
    expect([draft.masked, draft.decision.values]).toEqual([undefined, { 'length(note)': 8 }]);
  });
});

test('rules in a row that are for other operations share one entry, which ends with its section', async () => {
  const text = `allow a\n# b\nask b\n  when n > 1\nblock pay when n > 1\nallow c\nfor other\nallow d\nfor shop\nallow e\nallow f\nallow pay`;
  expect((await decisionBy(text, { n: 1 })).tried).toEqual([
    { line: 1, through: 3, why: 'not for pay' },
    { line: 5, why: 'n = 1, not > 1' },
    { line: 6, why: 'not for pay' },
    { line: 10, through: 11, why: 'not for pay' },
  ]);
});

test("a decision's size is bounded, however many rules quote however much", async () => {
  const decision = await decisionBy('ask * when a=""\n'.repeat(2000), { a: '\u0001'.repeat(100_000) });
  expect(decision.tried).toHaveLength(2000);
  expect(canonical(decision).length).toBeLessThan(400_000);
});

test('ask waits 5 minutes unless the rule says otherwise', async () => {
  const text = 'ask pay within 1.5h\ndefault ask';
  const waits = ['pay', 'other'].map(async (operation) =>
    waitMs(parseOrThrow(text), await decisionBy(text, {}, { operation }), 'shop'),
  );
  expect(await Promise.all(waits)).toEqual([5_400_000, 300_000]);
});

test('webhooks come from the deciding rules and from events, each once', async () => {
  const world = await memoryGuard(
    'block pay when a > 9 notify cap\nask pay notify ops\nnotify ops, log on asked\nnotify late on timed out pay\nnotify stop on blocked\nnotify no on asked other',
  );
  await world.call('pay', { a: 1 });
  await world.answer({ verdict: 'approved', arguments: '{"a": 10}' });
  await world.call('pay', { a: 1 });
  await world.wait(300_000);
  expect(world.sealed.map(({ record }) => record.webhooks)).toEqual([
    ['ops', 'cap', 'log', 'stop'],
    ['ops', 'log', 'late'],
  ]);
});

test('expect lines pass and fail', () => {
  const policy = parseOrThrow(
    'allow pay when service = "s" and agent = "a" and n < 0\nexpect allow pay on s by a with {"n": -1}\nexpect allow pay\nexpect block pay on s by a with {"n": -1e99}',
  );
  expect(runExpectations(policy).map(({ passed }) => passed)).toEqual([true, false, true]);
});

test('no remedy is offered that would not work for a list', async () => {
  const unknownFor = async (args) => (await decisionBy('block pay when items[*].n > 5', args)).unknown;
  expect(await unknownFor({})).toContain('write: items[*].n is present and');
  expect(await unknownFor({ items: [{ n: 1 }, {}] })).not.toContain('write:');
});
