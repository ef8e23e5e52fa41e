// Which of an agent's MCP servers run behind `okay-guard mcp`. A hook names their tools as that command does, so that
// adding hooks takes no call out from under a rule that was written for the server, and a call is decided once.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '../replace-file';
import { unlessFailing } from './unless-failing';
import { fingerprintOf, namesIn } from './allowed-calls';
import type { McpTool } from './coding-agent';

interface GuardedServer {
  service: string;
  /** The tools that it has listed so far. */
  tools: string[];
}

const folderOf = (home: string, agent: string) => join(home, 'servers', fingerprintOf(agent).slice(0, 32));

/** Notes a server until this process exits. The result notes the tools that it lists. */
export function noteGuardedServer(home: string, agent: string, service: string): (tools: string[]) => void {
  const file = join(folderOf(home, agent), String(process.pid));
  const listed = new Set<string>();
  function noteTools(tools: string[]): void {
    for (const tool of tools) listed.add(tool);
    writePrivateFile(file, { service, tools: [...listed] } satisfies GuardedServer);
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
export function guardedTool(home: string, agent: string, { server, tool }: McpTool) {
  const folder = folderOf(home, agent);
  const servers = (namesIn(folder) ?? []).flatMap((pid) => unlessFailing(() => running(folder, pid)) ?? []);
  const services = servers.map((each) => each.service);
  const service = realName(server, services);
  if (service === undefined) return undefined;
  const tools = servers.flatMap((each) => (each.service === service ? each.tools : []));
  return { service, operation: realName(tool, tools) ?? tool };
}

/** Throws if the process has ended. */
function running(folder: string, pid: string): GuardedServer {
  process.kill(Number(pid), 0);
  return JSON.parse(readFileSync(join(folder, pid), 'utf8')) as GuardedServer;
}
