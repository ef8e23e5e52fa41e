import { expect, test } from 'vitest';
import { runExpectations } from '../../policy/expectations';
import { parsePolicy } from '../../core/syntax/parse';
import { FUNCTION_FORMS } from '../../core/syntax/read-function';
import { KEYWORDS } from '../../core/syntax/tokens';
import { warningsFor } from '../../policy/warnings/warnings';
import { REFERENCE } from './reference';

test('the examples beside the editor make a policy that has no warning and passes its tests', () => {
  const { policy, diagnostics } = parsePolicy(REFERENCE.map(({ examples }) => examples).join('\n'));
  expect(diagnostics).toBeUndefined();
  expect(warningsFor(policy, { recorded: new Map(), webhooks: ['ops'] })).toEqual([]);
  expect(runExpectations(policy).map(({ passed }) => passed)).toEqual([true, true, true, true, true, true]);
});

test('every word of the language is in an example, or is named as code', () => {
  const words = new Set(
    REFERENCE.flatMap(({ about, examples }) =>
      [examples, ...about.split('`').filter((_, at) => at % 2)].join().match(/\w+/g),
    ),
  );
  expect([...KEYWORDS, ...FUNCTION_FORMS.keys()].filter((word) => !words.has(word))).toEqual([]);
});
