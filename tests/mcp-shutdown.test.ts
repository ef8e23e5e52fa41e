// However `okay-guard mcp` is ended, the server behind it ends too, even one that ignores signals and the end of its input.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratch } from './command';

const STUBBORN = `for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
setTimeout(() => {}, 60_000);
console.log('ready');`;
const CLIENT = `require('child_process').spawn(process.execPath, process.argv.slice(1), { stdio: ['pipe', 1, 2] })`;

/** As `npx` does, it starts the real server. It passes no signal on. */
const LAUNCHER = [
  '-e',
  `require('child_process').spawn(process.execPath, process.argv.slice(1), { stdio: 'inherit' })`,
  '--',
];

const guarded = (launcher) => [
  join(ROOT, 'dist-cli/okay-guard.js'),
  'mcp',
  '--home',
  scratch(),
  '--service',
  's',
  '--',
  process.execPath,
  ...launcher,
  '-e',
  STUBBORN,
];

test.for([
  ['SIGTERM', []],
  ['SIGINT', []],
  ['SIGKILL', []],
  ['SIGKILL', ['-e', CLIENT, '--']],
  ['SIGTERM', [], LAUNCHER],
  ['SIGKILL', [], LAUNCHER],
])('%s %j', { timeout: 30_000 }, async ([signal, client, launcher = []]) => {
  const child = spawn(process.execPath, [...client, ...guarded(launcher)]);
  onTestFinished(() => void child.kill('SIGKILL'));
  expect(String(await once(child.stdout, 'data'))).toBe('ready\n');
  child.kill(signal);
  // The server shares this stream, so it ends only when the server has.
  expect(await child.stderr.toArray()).toEqual([]);
});
