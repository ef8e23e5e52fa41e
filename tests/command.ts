// Runs the built command, as `npm run build` left it, on folders of its own.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '..');
export const COMMAND = join(ROOT, 'dist-cli/okay-guard.js');
export const FIXTURE = join(ROOT, 'tests/fixtures/format-1');

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'okay-guard-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A home whose `journal/` holds these files. One that is undefined is left out. */
export function homeWith(files) {
  const home = scratch();
  for (const [name, content] of Object.entries(files).filter(([, content]) => content !== undefined)) {
    mkdirSync(dirname(join(home, 'journal', name)), { recursive: true });
    writeFileSync(join(home, 'journal', name), content);
  }
  return home;
}

export function run(args, { command = COMMAND, node = [], env } = {}) {
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28, env: { ...process.env, TZ: 'UTC', ...env } } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [...node, command, ...args], options);
  return { code: status, out: stdout, err: stderr };
}

export const journal = (home, ...args) => run(['journal', '--home', home, ...args]);

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Resolves with the address that it printed. It is stopped when the test ends. */
export async function serveStudio(args, command = COMMAND) {
  const child = spawn(process.execPath, [command, ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  const [printed] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  return /http:\S+/.exec(printed)[0];
}
