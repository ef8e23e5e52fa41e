import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../tests/command';
import { nameFor } from './allowed-calls';
import { codex } from './codex';
import { placeOf } from './place';

const ended = (id, exit_code) => ({ type: 'item_completed', item: { type: 'CommandExecution', id, exit_code } });
const output = (text) => ({ type: 'function_call_output', call_id: 'c', output: text });

test.each([
  ['ok', [ended('c', 0), ended('d', 1)]],
  ['error', [ended('c', 3), ended('d', 0)]],
  ['error', [{ type: 'exec_command_end', call_id: 'c', exit_code: -1 }]],
  ['error', [output('Process exited with code 2\nOutput:\nProcess exited with code 0')]],
  ['unknown', [output('Process running with session ID 7\nOutput:\nExit code: 0')]],
  ['unknown', [ended('c', 0), { type: 'function_call', call_id: 'c' }]],
  ['unknown', []],
])("a command of Codex's is %s after %j", async (status, payloads) => {
  const transcript_path = join(scratch(), 'rollout.jsonl');
  writeFileSync(transcript_path, payloads.map((payload) => `${JSON.stringify({ payload })}\n`).join(''));
  const members = { transcript_path, tool_use_id: 'c', tool_response: 'Exit code: 0' };
  expect((await codex.outcome({ name: 'PostToolUse', tool: 'Bash', members })).status).toBe(status);
});

test('a path is followed through links, also to what is not there yet, and a loop ends', () => {
  const top = realpathSync(scratch());
  const project = join(top, 'project');
  for (const folder of [project, join(top, 'away/deep')]) mkdirSync(folder, { recursive: true });
  const links = { out: '../away/deep', dangling: 'out/../new.txt', loop: 'loop' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(project, name));
  const leads = (tool, args) => placeOf(tool, args, project, project).links;

  expect(leads('write_file', { file_path: 'out/a/b.txt' })).toEqual({ 'out/a/b.txt': join(top, 'away/deep/a/b.txt') });
  expect(leads('apply_patch', { command: '*** Add File: dangling\n+x' })).toEqual({
    dangling: join(top, 'away/new.txt'),
  });
  expect(leads('read_many_files', { paths: ['plain.txt', 'loop', 'nul\0', 7] })).toBeUndefined();
});

test('a name made of an agent’s texts is one safe file name, and differs where they differ', () => {
  const runs = [
    ['a', '../b'],
    ['a+b', 'c'],
    ['a', 'b+c'],
    ['a', 'functions.Bash:0'],
    ['a', 'é'.repeat(100)],
  ];
  const names = runs.map((texts) => nameFor(...texts));
  for (const name of names) expect(name).toMatch(/^[\w.%+-]{1,200}$/);
  expect(new Set(names).size).toBe(runs.length);
});
