// One event through a real `okay-guard hook claude-code` process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { COMMAND } from './relay-process';

export async function runHook(home, event) {
  const child = spawn(process.execPath, [COMMAND, 'hook', 'claude-code', '--home', home], { env: {} });
  child.stdin.end(JSON.stringify({ cwd: home, ...event }));
  const [said, [code]] = await Promise.all([text(child.stderr), once(child, 'exit'), text(child.stdout)]);
  return { code, said };
}
