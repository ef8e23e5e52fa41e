// The entries that `connect` writes into an agent's settings, and `status` reads back.
import { shellWord } from '../../core/text/shell-word';
import { readRelayAddress } from '../../client/relay';
import { STUDIO_HOST, STUDIO_PORT } from '../address';
import type { CodingAgent } from '../hooks/coding-agent';
import { unlessFailing } from '../hooks/unless-failing';
import type { AgentSettings } from './agent-settings';
import { claudeCodeSettings } from './claude-code';
import { codexSettings } from './codex';
import { geminiSettings } from './gemini';
import type { HookEntries } from './settings-text';

export const SETTINGS: Record<CodingAgent['name'], AgentSettings> = {
  'claude-code': claudeCodeSettings,
  codex: codexSettings,
  gemini: geminiSettings,
};

/** How long the agent waits for each hook. The hook gives up first. Codex allows a session's last hook 3 seconds. */
const SECONDS = { prompt: 30, before: 3600, after: 60, end: 3 };
const MARGIN_SECONDS = 20;

// The shell turns a hook that is not found, crashes or is killed into the right exit code. Gemini CLI blocks only if
// there is a reason too.
const BEFORE =
  '"$@" || { [ $? = 2 ] || echo "okay-guard did not allow this call. Its hook could not run: use okay-guard connect again." >&2; exit 2; }';
const NEVER_BLOCKS = '"$@" || exit 1';

export const studioAddress = (home: string) =>
  unlessFailing(() => new URL(readRelayAddress(home).url).href) ?? `http://${STUDIO_HOST}:${STUDIO_PORT}/`;

/** `program` is the hook's file. */
export function entriesFor(agent: CodingAgent, program: string, home: string, inTerminal: boolean): HookEntries {
  const settings = SETTINGS[agent.name];
  const entry = (script: string, seconds: number, ...flags: string[]) => {
    const wait = String(seconds > MARGIN_SECONDS ? seconds - MARGIN_SECONDS : 1);
    const hook = [process.execPath, program, 'hook', agent.name, '--home', home, ...flags, '--wait', wait];
    // The agent may hand this to any shell, so the script is given to sh.
    const command = ['/bin/sh', '-c', script, 'okay-guard', ...hook].map(shellWord).join(' ');
    return { type: 'command', command, ...settings.timeout(seconds) };
  };
  const { prompt, before, after, batch, end } = agent.events;
  const status = inTerminal
    ? 'okay-guard is deciding'
    : `okay-guard is deciding. If this stays, a question waits for you at ${studioAddress(home)}`;
  return {
    [before]: {
      ...entry(BEFORE, SECONDS.before, ...(inTerminal ? ['--ask-in', 'terminal'] : [])),
      ...settings.beforeCall(status),
    },
    ...Object.fromEntries(after.concat(batch ?? []).map((event) => [event, entry(NEVER_BLOCKS, SECONDS.after)])),
    [prompt]: entry(NEVER_BLOCKS, SECONDS.prompt),
    [end]: entry(NEVER_BLOCKS, SECONDS.end),
  };
}

export const isCommandOf = (agent: CodingAgent) => (command: string) =>
  new RegExp(String.raw`\bokay-guard\b.* hook ${agent.name}\b`).test(command);

/** What an entry's command starts, and with which flags. One that was written by hand may name no files. */
export function readCommand(command: string): { files: string[]; home?: string; inTerminal: boolean } {
  const words = (command.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? []).map((word) =>
    word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'),
  );
  const flag = (name: string) => (words.includes(name) ? words[words.indexOf(name) + 1] : undefined);
  const files = words.slice(0, words.indexOf('hook')).filter((word) => word.startsWith('/'));
  return { files, home: flag('--home'), inTerminal: flag('--ask-in') === 'terminal' };
}
