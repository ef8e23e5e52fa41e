// An MCP client ends a server by ending the process that it started, which is now okay-guard. The server must not outlive that.
import { type ChildProcess, spawn } from 'node:child_process';

/** MCP's SDKs give a server two seconds after SIGTERM, and the open calls' outcomes must be reported in them too. */
const GRACE_MS = 1500;
const LOOK_FOR_CLIENT_MS = 1000;

/** The server leads a process group, so that signals reach what it started too, as `npx` starts the real server. */
export const OWN_GROUP = process.platform !== 'win32';

export function endWithThisProcess(server: ChildProcess): void {
  function kill(signal: NodeJS.Signals): void {
    try {
      process.kill(Number(server.pid) * (OWN_GROUP ? -1 : 1), signal);
    } catch {
      // They have all ended.
    }
  }
  function stop(signal: NodeJS.Signals): void {
    kill(signal);
    setTimeout(() => kill('SIGKILL'), GRACE_MS);
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, stop);

  // A client that crashed sends no signal.
  const client = process.ppid;
  const looking = setInterval(() => {
    if (process.ppid === client || !process.stdin.readableEnded) return;
    clearInterval(looking);
    stop('SIGTERM');
  }, LOOK_FOR_CLIENT_MS);

  // SIGKILL cannot be passed on, so a shell waits for this process to close its pipe. Windows ends children by itself.
  if (!OWN_GROUP) return;
  const watcher = spawn('/bin/sh', ['-c', 'read -r _; kill -9 "-$0"', String(server.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // A container may have no shell.
  watcher.on('error', () => undefined);
}
