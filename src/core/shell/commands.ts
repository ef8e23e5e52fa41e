// What one command does, once its words are expanded.
import type { Act, Command } from './act';
import { ANY_TEXT, ANY_WORDS, hasGap, hasUnknownText } from './glob';
import { usePaths } from './operands';
import { nameOf } from './programs';
import type { ScriptReader } from './script';
import { always, ANYWHERE, assign, type Ends, type State } from './state';
import { readFind, unwrap } from './wrappers';

export interface Call extends Pick<Command, 'words' | 'text' | 'input' | 'outputs' | 'environment'> {
  /** A word that stands for the paths that `find` pipes into it. */
  piped?: string;
  isCovered?: boolean;
}

const SHELLS = /^(?:sh|bash|zsh|dash|ksh|ash|su)$/;
/** These take commands in a language that is not read here, or change what a later word means. */
const UNREADABLE = /^(?:powershell|pwsh|cmd|fish|csh|tcsh|parallel|enable|at|batch)$/i;
const SETS_VARIABLES = /^(?:read|readarray|mapfile|getopts|unset|let|declare|typeset|local|readonly|export)$/;
const COMMAND_STEPS = 5;
/** These print settings for the shell, which are meant to be given to `eval` or `source`. */
const SHELL_SETUP =
  /^(?:eval "?\$|(?:source|\.) <)\((?:ssh-agent|[\w/.~-]{1,80} (?:init|env|shellenv|activate|hook|export|completions?|docker-env|shell\.\w+))(?: [\w =.-]{0,80})?(?: 2>\/dev\/null)?\)"?(?: 2>\/dev\/null)?$/;
const FILE_TEST = /^-[a-hkprsuwxGLNOS]$/;
const PIPE = /^(?:-|\/dev\/(?:stdin|fd\/[\d\ufdd0]+))$/;

/** What a new shell knows. `IFS` is there for as long as it has its usual value. */
export const FIRST_VARIABLES: ReadonlyMap<string, string> = new Map([
  ['HOME', '~'],
  ['IFS', ' '],
  ['TMPDIR', '/tmp/'],
]);

export function readCommand(reader: ScriptReader, call: Call, state: State): Ends {
  const { act } = reader;
  const { words, text } = call;
  const name = nameOf(words[0] ?? '');
  act.budget.spend(COMMAND_STEPS);
  act.budget.spendOn(words);
  // Each letter of `-abc` is an option.
  for (const word of words) if (/^-\w/.test(word)) act.budget.spend(word.length / 4);
  const record = (isCovered: boolean, isWrapper = false) => {
    const { input, outputs, environment } = call;
    const { directories } = state;
    const command = { words, text, input, outputs, environment, directories, isWrapper, isCovered };
    command.isCovered ||= call.isCovered === true;
    act.commands.push(command);
    return command;
  };
  if (hasGap(name) || UNREADABLE.test(name)) act.cannotTell(text);
  if (words[0]?.includes(ANY_WORDS)) act.unknown ??= text;
  if (hasGap(name)) return always(state);
  // A program in the project is not the system's, whatever its name.
  const isSystems = isSystemProgram(words[0] ?? '');

  const wrapped = unwrap(words, call.piped);
  if (wrapped) {
    act.reading = record(isSystems && wrapped.answers === 'inner', true);
    if (wrapped.environment.length > 0) act.sideEffect ??= text;
    if (wrapped.environment.some((word) => word.includes(ANY_WORDS))) act.unknown ??= text;
    for (const word of wrapped.outer.slice(1))
      if (/^[.~/]|^--.*=/.test(word)) act.use(word.replace(/^--.*?=/, ''), 'names', state.directories, text);
    const directories = wrapped.directory ? act.resolve(wrapped.directory, state.directories) : state.directories;
    const isCovered = call.isCovered === true || wrapped.answers === 'outer';
    const environment = [...(call.environment ?? []), ...wrapped.environment];
    const inner = { ...call, words: wrapped.inner, isCovered, environment };
    const ends = readCommand(reader, inner, { ...state, directories });
    return name === 'command' || name === 'builtin' ? ends : always(state);
  }
  if (SHELLS.test(name)) {
    const ranScript = readShell(reader, call, state);
    record(ranScript && isSystems && name !== 'su', ranScript);
    return always(state);
  }
  act.reading = record(name === 'eval');
  return readOther(reader, call, state) ?? always(state);
}

export const isSystemProgram = (program: string): boolean =>
  /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/)?[^/]*$/.test(program);

/** A gap in a script could be any command, but what is written around it is still read. */
function readText(reader: ScriptReader, script: string, { text }: Call, state: State): Ends {
  if (hasGap(script)) reader.act.unknown ??= text;
  return SHELL_SETUP.test(text) ? always(state) : reader.script(script, state);
}

/** Whether the shell's commands are in the call's text, and not in a file. */
function readShell(reader: ScriptReader, call: Call, state: State): boolean {
  const { words, text, input } = call;
  const isValue = (index: number) => /^(?:[-+][a-z]*[oO]|--rcfile|--init-file)$/.test(words[index - 1] ?? '');
  const flag = words.findIndex((word) => /^(?:-[a-zA-Z]*c[a-zA-Z]*|--command)$/.test(word));
  const first = words.findIndex(
    (word, index) => index > (words[0] === 'su' ? Math.max(flag, 0) : 0) && !/^[-+]/.test(word) && !isValue(index),
  );
  const [script, ...parameters] = first < 0 ? [] : words.slice(first);
  const options = words.slice(1, first < 0 ? undefined : first);
  let fresh: State = { ...state, variables: FIRST_VARIABLES };
  if (flag > 0 && flag < first && script !== undefined) {
    const known = parameters.some((word) => word.includes(ANY_WORDS)) ? [] : parameters.slice(0, 10);
    for (const [index, value] of known.entries()) fresh = assign(fresh, String(index), value);
    readText(reader, script, call, fresh);
    return true;
  }
  const readsInput = script === undefined || options.includes('-s') || /^(?:-|\/dev\/stdin)$/.test(script);
  if (readsInput && typeof input === 'object') {
    readText(reader, input.text, call, fresh);
    return true;
  }
  const isUnseen = readsInput
    ? input !== 'file' && !options.includes('--version')
    : PIPE.test(script) || hasUnknownText(script.charAt(0));
  if (isUnseen) reader.act.unknown ??= text;
  // A script's own name says something of it, even in a directory that is not known.
  if (isUnseen && (readsInput || hasGap(nameOf(script)))) reader.act.cannotTell(text);
  reader.act.reading = undefined;
  usePaths(reader.act, words, state.directories, text);
  return false;
}

function changeDirectory(act: Act, { words, text }: Call, state: State): Ends {
  const target = words.slice(1).find((word) => !/^-[-LPe]$/.test(word)) ?? (words[0] === 'cd' ? '~' : '-');
  const isKnown = !/^[-+]\d*$/.test(target);
  if (isKnown) act.use(target, 'names', state.directories, text);
  const back = state.previous ?? [ANYWHERE];
  const directories = isKnown ? act.resolve(target, state.directories) : back;
  const stayed = state.directories.map((each) => ({ ...each, isSure: false }));
  // `popd` undoes only a `pushd`, and `cd -` any change.
  const isLost = words[0] === 'popd' ? !state.wasPushed : !isKnown && target !== '-';
  return {
    ok: {
      ...state,
      directories: isLost ? [ANYWHERE] : directories,
      previous: state.directories,
      wasPushed: words[0] === 'pushd',
    },
    failed: { ...state, directories: stayed },
  };
}

function readOther(reader: ScriptReader, call: Call, state: State): Ends | undefined {
  const { act } = reader;
  const { words, text, input } = call;
  const [program = '', first = ''] = words;
  const name = nameOf(program);
  if (/^(?:cd|pushd|popd)$/.test(program)) return changeDirectory(act, call, state);
  if (name === 'eval') return readText(reader, words.slice(first === '--' ? 2 : 1).join(' '), call, state);
  if (name === 'trap' && words.length > 2) readText(reader, words[first === '--' ? 2 : 1] ?? '', call, state);
  else if (/^apply_?patch$/.test(name)) {
    const patch = words[1] ?? (typeof input === 'object' ? input.text : undefined);
    if (hasUnknownText(patch ?? '')) act.unknown ??= text;
    act.usePatch(patch, state.directories);
  } else if (name === 'find') readSearch(reader, call, state);
  else if (name === '[' || name === 'test') {
    for (const [index, word] of words.entries())
      if (FILE_TEST.test(words[index - 1] ?? '')) act.use(word, 'names', state.directories, text);
  } else usePaths(act, words, state.directories, text);

  if (name === 'git') for (const script of gitScripts(words)) readText(reader, script, call, state);
  const redefines = (name === 'alias' && words.length > 1) || (name === 'hash' && first === '-p');
  const readsPipe = /^(?:source|\.)$/.test(name) && PIPE.test(first);
  if (redefines || readsPipe) act.unknown ??= text;
  if (redefines || (readsPipe && !SHELL_SETUP.test(text))) act.cannotTell(text);
  if (SETS_VARIABLES.test(name) || (name === 'printf' && first === '-v')) {
    const operands = words.slice(1).filter((word) => !word.startsWith('-'));
    if (operands.some((word) => name === 'export' || /^[A-Z_]+(?:=|$)/.test(word))) act.sideEffect ??= text;
    if (operands.some((word) => hasGap(word.replace(/=.*/s, ''))) || words.includes('-n'))
      return always({ ...state, variables: new Map() });
    return always(operands.reduce((known, word) => assign(known, /^\w*/.exec(word)?.[0] ?? ''), state));
  }
  // A file that is read in may set any variable, and these two move the numbered ones.
  const keeps = ([variable]: [string, string]) =>
    name === 'set' || name === 'shift' ? !/^\d/.test(variable) : FIRST_VARIABLES.has(variable);
  return /^(?:source|\.|set|shift)$/.test(name)
    ? always({ ...state, variables: new Map([...state.variables].filter(keeps)) })
    : undefined;
}

/** The commands in `git rebase --exec`, `git submodule foreach`, and an alias that is defined on the spot. */
function gitScripts(words: string[]): string[] {
  if (words.some((word) => word.startsWith('alias.') && word.includes('='))) return [ANY_TEXT];
  if (words.includes('submodule') && words.includes('foreach')) {
    return [
      words
        .slice(words.indexOf('foreach') + 1)
        .filter((word) => word !== '--recursive')
        .join(' '),
    ];
  }
  if (!words.includes('rebase')) return [];
  return words.flatMap((word, index) =>
    /^(?:-x|--exec)$/.test(words[index - 1] ?? '') ? [word] : (/^--exec=(.*)/s.exec(word)?.slice(1) ?? []),
  );
}

function readSearch(reader: ScriptReader, { words, text, isCovered }: Call, state: State): void {
  const { named, found, commands, written, deletes } = readFind(words);
  const { act } = reader;
  if (words.some((word) => word.includes(ANY_WORDS))) act.unknown ??= text;
  for (const path of named) act.use(path, 'names', state.directories, text);
  for (const path of [...written, ...(deletes ? found : [])]) act.use(path, 'writes', state.directories, text);
  for (const path of found) {
    for (const command of commands) {
      act.budget.spend((command.join('').split('{}').length * path.length) / 32);
      readCommand(reader, { words: command.map((word) => word.replaceAll('{}', () => path)), text, isCovered }, state);
    }
  }
}
