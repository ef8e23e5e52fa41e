// `okay-guard connect`: puts the hooks into a coding agent's settings, or takes them out.
import { mkdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '../../core/call/wording';
import type { CodingAgent } from '../hooks/coding-agent';
import { followLinks } from '../hooks/place';
import { Exit, Misuse, say, warn, write } from '../output';
import { readSettingsFile, readText } from './agent-settings';
import { shellWord } from '../../core/text/shell-word';
import { replaceFile } from '../replace-file';
import { entriesFor, isCommandOf, SETTINGS, studioAddress } from './entries';
import { ourHooks, withHooks, withoutHooks } from './settings-text';

export interface ConnectFlags {
  askIn?: 'studio' | 'terminal';
  print?: boolean;
  remove?: boolean;
  settings?: string;
}

/** `program` is the hook's file. */
export async function connect(agent: CodingAgent, program: string, home: string, flags: ConnectFlags): Promise<void> {
  if (process.platform === 'win32') {
    throw new Misuse('The hooks need /bin/sh, so that one which cannot start blocks the call. Use WSL.');
  }
  const inTerminal = flags.askIn === 'terminal';
  if (inTerminal && !agent.replies.ask) {
    throw new Misuse(
      `${agent.title}'s hooks cannot ask in the terminal. Leave out --ask-in, and answer in the studio.`,
    );
  }
  const entries = entriesFor(agent, program, home, inTerminal);
  if (flags.print) return write(withHooks('', entries));

  const settings = SETTINGS[agent.name];
  const path = resolve(flags.settings ?? settings.userFile());
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder === true || path.endsWith('.toml')) {
    throw new Misuse(
      `${path} is ${isFolder ? 'a folder' : 'TOML'}. Give --settings a JSON file, such as ${settings.userFile()}.`,
    );
  }
  let was: string, text: string;
  try {
    was = readText(path);
    text = withoutHooks(was, isCommandOf(agent));
    if (!flags.remove) text = withHooks(text, entries);
  } catch (error) {
    throw new Misuse(`${path} was left as it is, because ${messageOf(error)}. Mend that and try again.`);
  }
  if (text !== was) saveSettings(path, text);

  if (flags.remove) {
    return say([
      text === was
        ? `${path} has no hooks of okay-guard.`
        : `Removed the hooks from ${path}. ${agent.title} is no longer guarded.`,
    ]);
  }
  await say([`${text === was ? 'The hooks are already in' : 'Added the hooks to'} ${path}.`]);
  const file = readSettingsFile(path);
  const reasons = settings.switchedOff(file, ourHooks(file.settings, isCommandOf(agent)));
  if (reasons.length > 0) {
    process.exitCode = Exit.no;
    warn(...reasons.map((reason) => `error: ${reason} Until you change that, ${agent.title} is not guarded.`));
  }
  await say([
    settings.nextStep,
    'Every call is then blocked unless `okay-guard studio --relay` is running and the link that it prints is open.',
    inTerminal
      ? `${agent.title} puts the policy's questions to you itself. Those answers are not recorded or remembered.`
      : `Questions wait at ${studioAddress(home)}. Turn on notifications there, under Connect your agent, to hear of them.`,
    'To check all this: okay-guard status',
    `To undo this: okay-guard connect ${agent.name} --remove${flags.settings ? ` --settings ${shellWord(path)}` : ''}`,
  ]);
}

/** The file's mode stays, and so does a link, even one to no file. */
function saveSettings(path: string, text: string): void {
  const real = followLinks(path);
  mkdirSync(dirname(real), { recursive: true });
  replaceFile(real, text, { mode: statSync(real, { throwIfNoEntry: false })?.mode ?? 0o600 });
}
