// The commands that bring a local agent's calls to the studio.
import { dirname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { relayFile } from '../client/relay';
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

/** `file` is the hook's, which the agent is to run. */
export function addAgentCommands(program: Command, file: string): void {
  const home = () => dirname(relayFile(program.opts<{ home: string }>().home));

  program
    .command('connect')
    .description("add the hooks that guard a coding agent to that agent's settings")
    .argument('<agent>', NAMES, readAgent)
    .addOption(askIn())
    .option('--print', 'only show the hooks')
    .addOption(new Option('--remove', 'take the hooks out again').conflicts('print'))
    .option('--settings <file>', "another file than the user's own settings, such as a project's", readName)
    .action(async (agent: CodingAgent, flags: ConnectFlags) => {
      await (await import('./connect/connect')).connect(agent, file, home(), flags);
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
    .action(async (agent: CodingAgent, { wait, askIn = 'studio' }: { wait?: string; askIn?: string }) => {
      const flags = ['--ask-in', askIn, ...(wait === undefined ? [] : ['--wait', wait])];
      await (await import('./hooks/hook')).hook([agent.name, '--home', home(), ...flags]);
    });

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
