// What a coding agent's shell and file tools were used for.
import type { Action } from '../../core/call/action';
import type { ActVerb } from '../../core/policy/policy';
import { testAct } from '../../core/shell/act-tests';
import { readAct } from '../../core/shell/tools';

/** Where secrets are usually kept. A draft asks about them, whatever was seen. */
export const SECRET_PLACES = ['**/.env*', '~/.ssh/**', '~/.aws/**', '~/.okay-guard/**'];

/** These change nothing and run nothing else. `find`, `sed` and `sort` can. */
const READING_COMMANDS = [
  ...['cd', 'pwd', 'ls', 'cat', 'head', 'tail', 'nl', 'wc', 'grep', 'echo', 'which', 'stat', 'diff', 'cut', 'true'],
  ...['git status', 'git diff', 'git log', 'git show', 'git blame', 'git ls-files', 'git rev-parse'],
];
const HAS_SUBCOMMANDS = /^(?:git|npm|pnpm|yarn|npx|cargo|go|docker|kubectl|gh|uv|pip3?|make|dotnet|bundle)$/;
const PLAIN_WORD = /^[a-z][\w.:-]{0,24}$/;
const MOST_COMMANDS = 200;

/** `git push`, `npm run build`, `ls`. It leaves out the operands, which may be private. */
function commandName([program = '', subcommand = '', script = '']: string[]): string | undefined {
  if (!PLAIN_WORD.test(program)) return undefined;
  if (!HAS_SUBCOMMANDS.test(program)) return program;
  if (!PLAIN_WORD.test(subcommand)) return undefined;
  return subcommand === 'run' && PLAIN_WORD.test(script) ? `${program} run ${script}` : `${program} ${subcommand}`;
}

const mayHold = (call: Action, verb: ActVerb, patterns: string[]) => testAct({ verb, patterns }, call).holds !== false;

export const isReadingCommand = (name: string) => READING_COMMANDS.includes(name);

export type ToolKind = 'shell' | 'file-reader' | 'file-writer';

/** Undefined if the call is of no shell or file tool. */
export function toolKindOf(call: Action): ToolKind | undefined {
  const { isShell, paths } = readAct(call);
  if (isShell) return 'shell';
  if (paths.length === 0) return undefined;
  return paths.some(({ access }) => access !== 'names') ? 'file-writer' : 'file-reader';
}

/** Whether a draft would allow this call of a shell or file tool without a question. */
export function onlyReads(call: Action, kind: ToolKind): boolean {
  if (kind === 'file-writer' || mayHold(call, 'touches', SECRET_PLACES)) return false;
  if (mayHold(call, 'does', ['read secrets'])) return false;
  if (kind === 'file-reader') return true;
  return (
    testAct({ verb: 'runs only', patterns: READING_COMMANDS }, call).holds === true && !mayHold(call, 'writes', ['/**'])
  );
}

export const staysInProject = (call: Action) => !mayHold(call, 'writes outside', ['.']);

/** Counts each command of a shell call by its name. */
export function countCommands(counts: Map<string, number>, call: Action): void {
  const names = readAct(call).commands.flatMap(({ words, isCovered }) => (isCovered ? [] : (commandName(words) ?? [])));
  for (const name of new Set(names)) {
    if (counts.has(name) || counts.size < MOST_COMMANDS) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
}
