// Which of an agent's MCP servers run behind `okay-guard mcp`. A hook names their tools as that command does, so that
// adding hooks takes no call out from under a rule that was written for the server, and a call is decided once.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../replace-file';
import { fingerprintOf } from './allowed-calls';

interface GuardedServer {
  service: string;
  /** The tools that it has listed so far. */
  tools: string[];
}

const folderOf = (home: string, agent: string) => join(home, 'servers', fingerprintOf(agent).slice(0, 32));

/** Notes a server until this process exits. The result notes the tools that it lists. */
export function noteGuardedServer(home: string, agent: string, service: string): (tools: string[]) => void {
  const folder = folderOf(home, agent);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, String(process.pid));
  const server: GuardedServer = { service, tools: [] };
  function noteTools(tools: string[]): void {
    server.tools = [...new Set([...server.tools, ...tools])];
    replaceFile(file, JSON.stringify(server));
  }
  noteTools([]);
  process.once('exit', () => rmSync(file, { force: true }));
  return noteTools;
}

/** Agents put `_` in the place of the characters that a model's API forbids in a name, so `my.notes` is `my_notes`. */
const plain = (name: string) => name.replace(/[^a-z\d]/gi, '_');

/** The one real name that an agent's name for it stands for. */
function realName(shown: string, names: string[]): string | undefined {
  const alike = new Set(names.filter((name) => plain(name) === plain(shown)));
  if (alike.has(shown)) return shown;
  return alike.size === 1 ? [...alike][0] : undefined;
}

/** The names under which `okay-guard mcp` would ask about this tool. Undefined if its server is not behind one. */
export function guardedTool(
  home: string,
  agent: string,
  { server, tool }: { server: string; tool: string },
): { service: string; operation: string } | undefined {
  const folder = folderOf(home, agent);
  const servers = (existsSync(folder) ? readdirSync(folder) : []).flatMap((pid) => running(folder, pid));
  const service = realName(
    server,
    servers.map((each) => each.service),
  );
  if (service === undefined) return undefined;
  const tools = servers.flatMap((each) => (each.service === service ? each.tools : []));
  return { service, operation: realName(tool, tools) ?? tool };
}

/** Nothing if the process has ended. */
function running(folder: string, pid: string): GuardedServer[] {
  try {
    process.kill(Number(pid), 0);
    return [JSON.parse(readFileSync(join(folder, pid), 'utf8')) as GuardedServer];
  } catch {
    return [];
  }
}
