import { expect, test } from 'vitest';
import { KnownOperations } from '../../../policy/warnings/setup';
import { suggestionsAfter } from './suggestions';

const schema = { properties: { amount: {}, agent: {}, items: { items: { properties: { price: {} } } } } };
const recorded = new Map([['look up', { calls: 2, complete: true, paths: new Map([['', { path: ['odd key'] }]]) }]]);
const operations = new KnownOperations({
  services: [{ name: 'bank', operations: [{ name: 'pay', schema }] }],
  recorded,
});
const vocabulary = { operations, webhooks: ['ops'], text: 'fact role("a", "b")\nmay(A) if role(A, "b")\nlet cap = 5' };
const after = (before) => suggestionsAfter(before, vocabulary).map(({ label }) => label);

test.each([
  ['allow ', ['pay', '"look up"']],
  ['allow *\nBLOCK a, ', ['pay', '"look up"']],
  ['ask pay ', ['when', 'within', 'remember', 'notify', 'because']],
  ['block pay notify ', ['ops']],
  ['block pay when a is ', ['missing', 'present']],
  ['block pay when count(', ['pay', '"look up"']],
  ['block pay when count("look up" with same ', ['args["odd key"]']],
  ['block pay when sum(amount ', ['of']],
  ['default ', ['allow', 'ask', 'block']],
  ['expect allow pay on bank ', ['by', 'with', 'in', 'at', 'labelled', 'via', 'after']],
  ['expect allow pay with {"a": ', []],
  ['expect allow pay\n  after ', ['pay', '"look up"', 'request']],
  ['expect allow pay after request "yes" ', ['after']],
  ['ask pay when id comes ', ['from']],
  ['ask pay when id comes from ', ['user', 'answers']],
  ['ask pay when id comes from answers(', ['pay', '"look up"']],
  [
    'expect allow pay with {}\n  after pay on bank failed ',
    ['with', 'answered', 'unanswered', 'in another run', 'after'],
  ],
  ['expect allow pay after pay 2h ', ['ago']],
  ['let x = answer(', ['pay', '"look up"']],
  ['let x = answer(pay ', ['with same', 'with their', 'where', 'in']],
  ['let x = answer(pay where it.amount > 1 in ', ['this run', '30s', '5m', '1h', '1d', '7d']],
  ['ask * when runs ', ['only']],
  ['ask * when writes ', ['outside']],
  ['ask * when any(x ', ['in']],
  ['for ', []],
  ['notify ops ', ['on']],
  ['fact ', ['role', 'may']],
  ['allow pay # or ', []],
  ['# ', []],
  ['allow pay when a = "or ', []],
])('after %j', (before, labels) => expect(after(before)).toEqual(labels));

test("a condition offers its own operation's arguments, also on a continued line", () => {
  const labels = after('allow p* # small ones\n  when amount > 1 and ');
  expect(labels).toEqual(expect.arrayContaining(['amount', 'args.agent', 'items[*].price', 'agent', 'count', 'may']));
  expect(labels).not.toContain('args["odd key"]');
});

test('a new line offers statements, and a body the facts of the call', () => {
  expect(after('allow pay\n')).toEqual(expect.arrayContaining(['allow', 'expect', 'may']));
  expect(after('ok(A) if ')).toEqual(expect.arrayContaining(['role', 'argument', 'not']));
});

test.each([
  ['block pay when ', ['cap', 'any', 'every', 'answer', 'now', 'host', 'label', 'runs only', 'touches'], 'it.amount'],
  ['block pay when amount ', ['contains text', 'inside', 'like', 'because'], 'cap'],
  ['block pay when count(pay where ', ['it.amount', 'it.outcome', 'it.answer', 'it touches'], 'amount'],
  ['block pay when every(line in items: count(x in line.parts: ', ['line', 'x', 'amount'], 'pay'],
  ['block pay when any(x in items: x > 1) and ', ['amount'], 'x'],
  ['allow pay\n', ['let', 'for'], 'when'],
])('after %j there is %j, and no %s', (before, labels, absent) => {
  expect(after(before)).toEqual(expect.arrayContaining(labels));
  expect(after(before)).not.toContain(absent);
});
