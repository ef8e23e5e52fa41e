import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleRecord } from '../../../tests/sample-records';
import { parsePolicy } from '../../core/syntax/parse';
import { expectLine, withLine } from './expect-line';

test('any call’s line reads back as that call', () => {
  const text = fc.oneof(fc.constantFrom('by', 'On', 'with', 'a b', '#', '\u202e\n"'), fc.string({ minLength: 1 }));
  const args = fc.dictionary(text, fc.oneof(text, fc.integer(), fc.array(fc.boolean())));
  fc.assert(
    fc.property(fc.record({ operation: text, agent: text, service: text, arguments: args }), (action) => {
      fc.pre(!action.operation.includes('*'));
      const policy = 'allow * when service = "shop" # no newline';
      const parsed = parsePolicy(withLine(policy, expectLine(sampleRecord(1, { action }), [], []).line));
      expect(parsed.diagnostics).toBeUndefined();
      expect(parsed.policy.expectations).toMatchObject([{ effect: 'allow', ...action }]);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('a call whose arguments are cut or are not an object gives no test', () => {
  const cut = [{ path: '/action/arguments/note', bytes: 9, hash: '' }];
  expect(expectLine(sampleRecord(1, { cut }), [], []).ok).toBe(false);
  expect(expectLine(sampleRecord(1, { action: { arguments: '{' } }), [], []).ok).toBe(false);
});

test('a test is added once, and is not mistaken for one with more earlier calls', () => {
  const longer = 'expect allow a\n  after b\n';
  expect(withLine(longer, 'expect allow a\n  after b')).toBe(longer);
  expect(withLine(longer, 'expect allow a')).toBe(`${longer}expect allow a\n`);
});
