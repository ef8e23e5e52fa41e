import { expect, test } from 'vitest';
import { lineLabel, linesOf, unfolded } from './policy-lines';

const TEXT = 'allow a\n# allow b\n\nask c when\n  block = 1\nlet n = 1\nBLOCK d\nallow pay';
const labels = (entry, text) => unfolded({ ...entry, why: 'not for pay' }, linesOf(text)).map(lineLabel);

test('a stretch is shown rule by rule, or as a range if the policy is not at hand', () => {
  expect(labels({ line: 1, through: 7 }, TEXT)).toEqual(['Line 1', 'Line 4', 'Line 7']);
  expect(labels({ line: 4 }, TEXT)).toEqual(['Line 4']);
  expect(labels({ line: 1, through: 7 }, '')).toEqual(['Lines 1 to 7']);
  expect(labels({ line: -1e300, through: 7 }, TEXT)).toHaveLength(1);
});
