// How often the coding recipe interrupts four teams' real sessions. Their commands are text to decide, never to run.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, run, scratch } from './command';
import { hasShared, shared } from './shared-files';

const per100 = (calls) =>
  (100 * calls.filter(({ asked, effect }) => asked || effect === 'block').length) / calls.length;

test.skipIf(!hasShared)('with approvals remembered, at most 1 call in 100 is asked about', { timeout: 240_000 }, () => {
  const policy = join(scratch(), 'coding.policy');
  writeFileSync(policy, run(['policy', 'recipe', 'coding']).out);
  const teams = ['go', 'web', 'csharp', 'codex'].map((team) => {
    const words = [COMMAND, 'policy', 'try', policy, shared(`data/coding-sessions/${team}`), '--remember', '--json'];
    const { stdout } = spawnSync(process.execPath, words, { encoding: 'utf8', maxBuffer: 2 ** 27 });
    return stdout.trim().split('\n').map(JSON.parse);
  });
  const calls = teams.flat();
  expect(calls.length).toBeGreaterThan(16_000);
  expect(per100(calls)).toBeLessThanOrEqual(1);
  expect(Math.max(...teams.map(per100))).toBeLessThanOrEqual(2.5);
  expect(per100(calls.filter(({ operation }) => /^(?:Bash|exec_command)$/.test(operation)))).toBeLessThanOrEqual(2.1);
});
