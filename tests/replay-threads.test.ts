import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, scratch } from './command';
import { chainLines, draft, textOf } from './small-journal';

/** Makes the command believe that the computer has so many cores. */
const withCores = (cores) => [
  '--import',
  `data:text/javascript,import os from 'node:os'; import { syncBuiltinESMExports as sync } from 'node:module'; os.availableParallelism = () => ${cores}; sync();`,
];

test('a replay on several threads says what it says on one, with history that crosses their parts', () => {
  const home = scratch();
  const records = Array.from({ length: 200 }, (_, at) => draft(at + 1)).map((record, at) => ({
    ...record,
    action: { ...record.action, run: `run-${at % 2}` },
    outcome: { status: 'ok', ticket: at + 1, answer: 'x'.repeat(100_000) },
  }));
  writeFileSync(join(home, 'journal.jsonl'), textOf(chainLines(records)));
  writeFileSync(join(home, 'a.policy'), 'block * when count(* in this run) >= 70\nallow *');
  const args = ['journal', 'replay', '--policy', join(home, 'a.policy'), '--home', join(home, 'journal.jsonl')];
  const alone = run(args, { node: withCores(1) });
  expect(alone.out).toMatch(/^60 of 200 calls would change: 60 newly blocked\.\n#141 /);
  expect(run(args, { node: withCores(4) })).toEqual(alone);
});
