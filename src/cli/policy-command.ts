import { Argument, type Command } from 'commander';
import { write } from './output';
import type { TryFlags } from './policy-try';

export function addPolicyCommand(program: Command): void {
  const policy = program
    .command('policy')
    .description("print a ready policy, test a policy's file, or try it on transcripts")
    .configureHelp({ showGlobalOptions: false });

  policy
    .command('recipe')
    .description('print a ready policy')
    .addArgument(new Argument('<name>', 'coding is for Claude Code, Codex and Gemini CLI').choices(['coding']))
    .action(async () => {
      await write((await import('../policy/recipes/coding')).CODING_POLICY);
    });

  policy
    .command('test')
    .description('run the expect lines of a policy; exit 1 if any fails')
    .argument('<file>', 'the policy to test')
    .action(async (file: string) => {
      await (await import('./policy-test')).testPolicy(file);
    });

  policy
    .command('try')
    .description('decide the calls of transcripts, store nothing, and print the questions per 100 calls')
    .argument('<file>', 'the policy to try')
    .argument('<transcript...>', 'transcripts, or folders of them')
    .option('--agent <name>', "the calls' agent; by default a coding agent's own name, or else imported")
    .option('--remember', 'take each question as approved for later calls, as widely as its card offers')
    .option('--json', 'print a line of JSON for each call')
    .action(async (file: string, transcripts: string[], flags: TryFlags) => {
      await (await import('./policy-try')).tryPolicy(file, transcripts, flags);
    });
}
