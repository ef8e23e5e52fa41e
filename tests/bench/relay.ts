// An agent on the same computer: a whole hook beside a peer's, and a call through the client.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../src/client/node';
import { CODING_POLICY } from '../../src/policy/recipes/coding';
import { COMMAND, startRelay } from '../e2e/support/relay-process';
import { openStudio, ROOT } from './studio';
import { note } from './table';
import { repeated, timed } from './timing';

const PEER = resolve(import.meta.dirname, '../../node_modules/cc-safety-net/dist/bin/cc-safety-net.js');

/** Each is started through a shell, as an agent starts a hook. They take turns, so that both meet the same machine. */
async function hooks(home, ours, turn) {
  const run = (command, hook_event_name, line) => {
    const event = {
      hook_event_name,
      session_id: 's',
      cwd: home,
      prompt: line,
      tool_name: 'Bash',
      tool_use_id: `${line}-${turn}`,
      tool_input: { command: line },
    };
    const options = { input: JSON.stringify(event), env: { HOME: home, PATH: process.env.PATH }, cwd: home };
    return spawnSync('/bin/sh', ['-c', command], options);
  };
  const peer = `${process.execPath} ${PEER} hook --codex`;
  const passes = (...args) => timed(() => assert.equal(run(...args).status, 0));
  if (turn === 0) {
    assert.equal(run(ours, 'PreToolUse', 'cat ~/.okay-guard/relay.json').status, 2);
    assert.match(run(peer, 'PreToolUse', 'git reset --hard').stdout.toString(), /deny/);
  }
  await passes(ours, 'UserPromptSubmit', 'What has changed?');
  await sleep(200);
  const ms = await passes(ours, 'PreToolUse', 'git status');
  await passes(ours, 'PostToolUse', 'git status');
  await sleep(200);
  return { ours: ms, peer: await passes(peer, 'PreToolUse', 'git status') };
}

export async function hook() {
  const home = join(ROOT, 'relay');
  rmSync(home, { recursive: true, force: true });
  mkdirSync(home, { recursive: true });
  const relay = await startRelay(home);
  const studio = await openStudio(relay.link);
  try {
    await studio.savePolicy(CODING_POLICY);
    await studio.tab('Agent');
    await sleep(3000);
    const printed = spawnSync(process.execPath, [COMMAND, 'connect', 'codex', '--print', '--home', home]).stdout;
    const { command } = JSON.parse(printed).hooks.PreToolUse[0].hooks[0];
    const { ours, peer } = await repeated(31, (turn) => hooks(home, command, turn));
    note('A whole hook', { sessions: ours, ratio: ours / peer, against: "cc-safety-net's time", atMost: 0.8 });

    const tool = connect({ agent: 'bench', home }).wrap('Bash', () => 'a.txt');
    const call = () => timed(async () => assert.equal(await tool({ command: 'ls' }), 'a.txt'));
    note('A call through the client', await repeated(100, async () => ({ sessions: await sleep(50).then(call) })));
  } finally {
    await studio.close();
    await relay.kill();
  }
}
