// What a coding agent's shell and file tools were used for.
import type { Action } from '../../core/call/action';
import { actOf, type ActTest, testAct } from '../../core/shell/act-tests';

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

// Made once, since a test's globs are worked out for as long as it lives.
const TOUCHES_SECRETS: ActTest = { verb: 'touches', patterns: SECRET_PLACES };
const READS_SECRETS: ActTest = { verb: 'does', patterns: ['read secrets'] };
const ONLY_READING: ActTest = { verb: 'runs only', patterns: READING_COMMANDS };
const WRITES: ActTest = { verb: 'writes', patterns: ['/**'] };
const WRITES_OUTSIDE: ActTest = { verb: 'writes outside', patterns: ['.'] };

const mayHold = (call: Action, test: ActTest) => testAct(test, call).holds !== false;

export const isReadingCommand = (name: string) => READING_COMMANDS.includes(name);

export type ToolKind = 'shell' | 'file-reader' | 'file-writer';

/** Undefined if the call is of no shell or file tool. */
export function toolKindOf(call: Action): ToolKind | undefined {
  const { isShell, paths } = actOf(call);
  if (isShell) return 'shell';
  if (paths.length === 0) return undefined;
  return paths.some(({ access }) => access !== 'names') ? 'file-writer' : 'file-reader';
}

/** Whether a draft would allow this call of a shell or file tool without a question. */
export function onlyReads(call: Action, kind: ToolKind): boolean {
  if (kind === 'file-writer') return false;
  if (kind === 'shell' && (testAct(ONLY_READING, call).holds !== true || mayHold(call, WRITES))) return false;
  return !mayHold(call, TOUCHES_SECRETS) && !mayHold(call, READS_SECRETS);
}

export const staysInProject = (call: Action) => !mayHold(call, WRITES_OUTSIDE);

/** Counts each command of a shell call by its name. */
export function countCommands(counts: Map<string, number>, call: Action): void {
  const names = actOf(call).commands.flatMap(({ words, isCovered }) => (isCovered ? [] : (commandName(words) ?? [])));
  for (const name of new Set(names)) {
    if (counts.has(name) || counts.size < MOST_COMMANDS) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
}
