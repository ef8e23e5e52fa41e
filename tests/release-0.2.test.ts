// tests/fixtures/release-0.2/ was made by driving that release in a browser. Every later one must read it as it is.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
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

describe('its coding calls that are read differently now', () => {
  const own = readFileSync(policyOf(CODING), 'utf8');
  const folder = mkdtempSync(join(tmpdir(), 'okay-guard-reread-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const replayWith = (text) => {
    writeFileSync(join(folder, 'new.policy'), text);
    return journal(CODING, 'replay', '--policy', join(folder, 'new.policy'));
  };

  test('are set apart and listed, under their own policy and under one that decides alike', () => {
    const { code, out } = replayWith(own);
    expect(code).toBe(0);
    expect(out).toMatch(/^0 of 42 calls would change\. 8 set apart: an earlier release decided them/);
    expect(out).toMatch(/^#\d+ {2}set apart: allow, now read as ask/m);
    expect(replayWith(`${own}\nblock never_called\n`)).toMatchObject({ code, out });
  });

  test('still show a real change, from how they are read today', () => {
    const { code, out } = replayWith(own.replace('"git push", ', ''));
    expect(code).toBe(1);
    // The release allowed #24, whose push it did not see.
    expect(out).toMatch(/^#24 {2}ask → allow.*\n {2}was: Held for a person/m);
  });

  test('are no finding in the report', () => {
    const { code, out } = run(['journal', 'report', '--home', CODING]);
    expect(code).toBe(0);
    expect(out).toContain('8 set apart');
    expect(out).toContain('Set apart: an earlier release recorded allow.');
  });
});
