import { expect, test } from 'vitest';
import { suggestionsAfter } from './suggestions';
import { knownOperations } from './vocabulary';

const schema = { properties: { amount: {}, agent: {}, items: { items: { properties: { price: {} } } } } };
const recorded = new Map([['look up', { calls: 2, complete: true, paths: new Map([['', { path: ['odd key'] }]]) }]]);
const operations = knownOperations([{ name: 'bank', operations: [{ name: 'pay', schema }] }], recorded);
const vocabulary = { operations, webhooks: ['ops'], text: 'fact role("a", "b")\nmay(A) if role(A, "b")' };
const after = (before) => suggestionsAfter(before, vocabulary).map(({ label }) => label);

test.each([
  ['allow ', ['pay', '"look up"']],
  ['allow *\nBLOCK a, ', ['pay', '"look up"']],
  ['ask pay ', ['when', 'within', 'notify']],
  ['block pay notify ', ['ops']],
  ['block pay when a is ', ['missing', 'present']],
  ['block pay when count(', ['pay', '"look up"']],
  ['block pay when count("look up" with same ', ['args["odd key"]']],
  ['block pay when sum(amount ', ['of']],
  ['default ', ['allow', 'ask', 'block']],
  ['expect allow pay on bank ', ['by', 'with']],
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
