// The commands that serve the studio, and bring it a local agent's calls.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { homeFolder } from '../client/relay';
import { STUDIO_PORT } from './address';
import * as read from './flags';
import { CODING_AGENTS } from './hooks/agents';
import type { CodingAgent } from './hooks/coding-agent';
import type { ConnectFlags } from './connect/connect';

const NAMES = CODING_AGENTS.map(({ name }) => name).join(', ');

function readAgent(text: string): CodingAgent {
  const agent = CODING_AGENTS.find(({ name }) => name === text.trim().toLowerCase());
  if (!agent) throw new InvalidArgumentError(`Write one of ${NAMES}.`);
  return agent;
}

function readName(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('Write a name.');
  return text;
}

const askIn = () =>
  new Option('--ask-in <place>', "where a question is put: in the studio, or at the agent's own prompt").choices([
    'studio',
    'terminal',
  ]);

/** `site` is the folder of the built studio, and `hookFile` is what an agent is to run. */
export function addAgentCommands(program: Command, site: string, hookFile: string): void {
  const home = () => homeFolder(program.opts<{ home: string }>().home);

  program
    .command('studio')
    .description("serve the studio's files on loopback")
    .option('--port <number>', 'a browser keeps a separate journal for each port', read.port, STUDIO_PORT)
    .option('--relay', 'also pass calls between agents on this computer and the open tab')
    .action(async (flags: { port: number; relay?: boolean }) => (await import('./serve')).serve(site, home(), flags));

  program
    .command('connect')
    .description("add the hooks that guard a coding agent to that agent's settings")
    .argument('<agent>', NAMES, readAgent)
    .addOption(askIn())
    .option('--print', 'only show the hooks')
    .addOption(new Option('--remove', 'take the hooks out again').conflicts('print'))
    .option('--settings <file>', "another file than the user's own settings, such as a project's", readName)
    .action(async (agent: CodingAgent, flags: ConnectFlags) => {
      await (await import('./connect/connect')).connect(agent, hookFile, home(), flags);
    });

  program
    .command('status')
    .description("say whether the relay runs, a tab answers, and each coding agent's hooks will fire in this folder")
    .action(async () => (await import('./connect/status')).status(home()));

  program
    .command('hook')
    .description("the hook itself: reads a coding agent's event on standard input")
    .argument('<agent>', NAMES, readAgent)
    .option('--wait <seconds>', "how long a person has to answer; less than the agent's limit for the hook")
    .addOption(askIn())
    .action(async () => (await import('./hooks/hook')).hook());

  program
    .command('mcp')
    .description('stand in for a stdio MCP server, and guard its tools')
    .usage('--service <name> [options] -- <command...>')
    .requiredOption('--service <name>', "the server's name in the policy and the journal", readName)
    .option('--agent <name>', "the agent's name there (default: what the client calls itself)", readName)
    .argument('<command...>', 'the command that starts the server')
    .action(async (command: string[], flags: { service: string; agent?: string }) => {
      await (await import('./mcp/stdio')).guardServer(command, { ...flags, home: home() });
    });
}
