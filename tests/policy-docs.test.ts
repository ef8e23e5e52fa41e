import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runExpectations } from '../src/policy/expectations';
import { warningsOfText } from '../src/policy/warnings/warnings';
import { parseOrThrow } from '../src/core/syntax/parse';

const docs = new URL('../docs/', import.meta.url);
const policies = ['../README.md', ...readdirSync(docs)]
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    [...readFileSync(new URL(page, docs), 'utf8').matchAll(/^```policy\n(.*?)^```/gms)].map(([, text]) => [
      page,
      text.split('\n')[0],
      text,
    ]),
  );

test('the reference has its examples and recipes', () => {
  expect(
    policies.filter(([page, , text]) => /^(policies|history|logic)\.md$/.test(page) && text.includes('\nexpect ')),
  ).toHaveLength(8);
});

test.each(policies)('%s: the policy that begins "%s" parses, and passes its expect lines', (_, __, text) => {
  const failed = runExpectations(parseOrThrow(text)).filter(({ passed }) => !passed);
  expect(failed.map(({ expectation }) => expectation.text)).toEqual([]);
  expect(warningsOfText(parseOrThrow(text)).map(({ message }) => message)).toEqual([]);
});
