// tests/fixtures/release-0.2/ was made by driving that release in a browser. Every later one must read it as it is.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { journal, ROOT, run } from './command';

const HOME = join(ROOT, 'tests/fixtures/release-0.2');
const CODING = join(HOME, 'coding');
const KEY = readFileSync(join(HOME, 'key.txt'), 'utf8').trim();

/** The file of the one policy that decided every call of a journal. */
function policyOf(home) {
  const [first] = journal(home, '--json').out.split('\n');
  return join(home, `journal/policies/${JSON.parse(first).policy.hash}.policy`);
}

test.each(['.', 'journal.zip'])('its journal in %s is whole, is signed by its key, and replays unchanged', (path) => {
  expect(journal(join(HOME, path), '--verify', '--key', KEY)).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^The journal is whole: 12 records/),
  });
  expect(journal(join(HOME, path), 'replay', '--policy', policyOf(HOME))).toEqual({
    code: 0,
    out: '0 of 12 calls would change.\n',
    err: '',
  });
});

test('its receipt is genuine', () => {
  expect(run(['receipt', join(HOME, 'record-5.tlog-proof'), '--key', KEY])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^The receipt is genuine.*create_refund/s),
  });
});

test('its coding calls are whole, and a change in how commands are read is no change of policy', () => {
  expect(journal(CODING, '--verify').out).toMatch(/^The journal is whole: 42 records/);
  expect(journal(CODING, 'replay', '--policy', policyOf(CODING))).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^0 of \d+ calls would change/),
  });
});
