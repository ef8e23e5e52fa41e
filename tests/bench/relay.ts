// An agent on the same computer: what the relay adds to its call, and a whole hook beside a peer's.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { relayTransport } from '../../src/client/relay';
import { CODING_POLICY } from '../../src/policy/recipes/coding';
import { COMMAND, startRelay } from '../e2e/support/relay';
import { repeated } from './studio';
import { savePolicy } from './writing';

const PEER = resolve(import.meta.dirname, '../../node_modules/cc-safety-net/dist/bin/cc-safety-net.js');

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const callOf = (turn) => ({
  id: `call-${turn}`,
  service: 'codex',
  operation: 'Bash',
  agent: 'bench',
  arguments: { command: 'ls' },
  cwd: '/srv/shop',
});

/** The tab turns both messages away at once, so their time is that of the way there and back. */
async function refusedCall(studio, turn) {
  const way = await timed(async () => {
    assert.match((await studio.ask({ ...callOf(turn), operation: 7 })).reason, /operation/);
    assert.match((await studio.report(callOf(turn).id, { status: 7 })).error, /status/);
  });
  return { way };
}

async function allowedCall(studio, turn) {
  const whole = await timed(async () => {
    assert.equal((await studio.ask(callOf(turn))).effect, 'allow');
    assert.equal((await studio.report(callOf(turn).id, { status: 'ok', answer: 'a.txt' })).seq, turn + 1);
  });
  return { whole };
}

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
  const hook = await passes(ours, 'PreToolUse', 'git status');
  await passes(ours, 'PostToolUse', 'git status');
  await sleep(200);
  return { hook, peer: await passes(peer, 'PreToolUse', 'git status') };
}

export async function relayedCalls(home, open) {
  rmSync(home, { recursive: true, force: true });
  mkdirSync(home, { recursive: true });
  const relay = await startRelay(home);
  const studio = await open(join(home, 'profile'), relay.link);
  try {
    await savePolicy(studio, CODING_POLICY);
    await studio.tab('Agent');
    await sleep(3000);
    const transport = relayTransport(home);
    const series = (call) => repeated(150, (turn) => sleep(50).then(() => call(transport, turn)));
    // Apart, since the tab is still drawing one allowed call when the next message comes.
    const calls = { ...(await series(refusedCall)), ...(await series(allowedCall)) };
    const printed = spawnSync(process.execPath, [COMMAND, 'connect', 'codex', '--print', '--home', home]).stdout;
    const { command } = JSON.parse(printed).hooks.PreToolUse[0].hooks[0];
    return { ...calls, ...(await repeated(31, (turn) => hooks(home, command, turn))) };
  } finally {
    await studio.close();
    await relay.kill();
  }
}
