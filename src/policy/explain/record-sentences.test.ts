import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleRecord } from '../../../tests/sample-records';
import { whyLine, whySentences } from './record-sentences';

const ask = { effect: 'ask', rule: { line: 9, text: 'ask create_refund\n  when amount > 0' }, values: { amount: 300 } };

test('tells the rule, its values, the person and the outcome', () => {
  const person = { verdict: 'refused', name: 'ana', ms: 8000, note: 'Twice already' };
  expect(whySentences(sampleRecord(1, { decision: ask, person, outcome: { status: 'not-sent' } }))).toEqual([
    'Held for a person by line 9: ask create_refund when amount > 0.',
    'Here amount = 300.',
    'ana refused it after 8 s.',
    'Their note: “Twice already”',
    'The call was not sent.',
  ]);
});

test('tells of a block after the approval', () => {
  const decision = { effect: 'block', by: 'default', tried: [] };
  const person = { verdict: 'approved', ms: 500, arguments: {}, decision };
  expect(whyLine(sampleRecord(1, { decision: ask, person }))).toContain(
    'A person approved it with changed arguments after 500 ms. Decided again after the approval, it was blocked by default',
  );
});

test('gives the remedy when a rule applied for want of a value', () => {
  const decision = { effect: 'block', unknown: 'amount is missing. Write amount is present.' };
  expect(whyLine(sampleRecord(1, { decision }))).toBe(
    'Blocked by line 4: allow *. amount is missing. Write amount is present.',
  );
});

test('never says that an imported call was blocked', () => {
  const record = sampleRecord(1, { decision: { effect: 'block' }, imported: { format: 'x', file: 'a.json' } });
  expect(whySentences(record).slice(0, 2)).toEqual([
    'This call was imported from a.json: it was observed, not enforced.',
    'Would have been blocked by line 4: allow *.',
  ]);
});

test('gives one line whatever a damaged record holds', () => {
  const junk = (...keys) => fc.record(Object.fromEntries(keys.map((key) => [key, fc.jsonValue()])));
  const decision = junk('by', 'rule', 'values', 'proofs', 'error');
  const person = fc.oneof(fc.jsonValue(), junk('verdict', 'ms', 'name', 'note', 'decision'));
  fc.assert(
    fc.property(fc.record({ decision, person, imported: fc.jsonValue() }), (parts) => {
      expect(whySentences(sampleRecord(1, parts)).length).toBeGreaterThan(1);
      expect(whyLine(sampleRecord(1, parts))).not.toMatch(/\n/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('gives a rule’s reason once', () => {
  const told = (text) =>
    whyLine({ decision: { effect: 'block', by: 'rule', rule: { line: 2, text }, because: 'ask finance', tried: [] } });
  expect(told('block pay')).toBe('Blocked by line 2: block pay. Reason: ask finance.');
  expect(told('block pay because "ask finance"')).toBe('Blocked by line 2: block pay because "ask finance".');
});
