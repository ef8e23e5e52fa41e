// Every command, its flags and its help.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Command, CommanderError, Option } from 'commander';
import { messageOf } from '../core/call/wording';
import { addAgentCommands } from './agent-commands';
import * as read from './flags';
import { addJournalCommand } from './journal-command';
import { endQuietlyOnClosedPipe, Exit, warn } from './output';
import { addPolicyCommand } from './policy-command';
import { addReceiptCommand } from './receipt-command';

/** The bundle lies one folder below the package's root. */
const inPackage = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const program = new Command('okay-guard')
  .description("Serves the studio, brings it a local agent's calls, and reads and checks a journal folder.")
  .version((JSON.parse(readFileSync(inPackage('package.json'), 'utf8')) as { version: string }).version)
  .addOption(
    new Option('--home <dir>', 'the folder that holds journal/ and relay.json, or a zip or JSON lines to read')
      .argParser(read.home)
      .default('~/.okay-guard'),
  )
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text) => warn(...text.trimEnd().split('\n')) })
  .exitOverride();

addJournalCommand(program);
addReceiptCommand(program);
addPolicyCommand(program);
addAgentCommands(program, inPackage('dist'), inPackage('dist-cli/hook.cjs'));

endQuietlyOnClosedPipe();
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) warn(`error: ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? Exit.ok : Exit.misuse;
}
