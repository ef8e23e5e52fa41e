// The shell and file tools of Claude Code, Codex, Gemini CLI and MCP's filesystem server, by their names in hooks and
// in transcripts.
import type { Action, Place } from '../call/action';
import { isObject, type Json, type JsonObject } from '../call/json';
import { MASK } from '../call/masked';
import { type Access, Act, type Directory } from './act';
import { FIRST_VARIABLES } from './commands';
import { alternatives, ANY_CHARACTERS, ANY_DEPTH, ANY_TEXT } from './glob';
import { usePatch } from './patch';
import { isWindows, workdirOf } from './paths';
import { ScriptReader } from './script';

export type ToolCall = Pick<Action, 'operation' | 'arguments'> & Place & { service?: string };

const names = (list: string) => new Set(list.split(/\s+/));

const SHELLS = names(`Bash bash PowerShell Monitor run_shell_command exec_command shell shell_command local_shell
  local_shell_call shell_call container.exec command_execution`);
const PATCHES = names('apply_patch apply_patch_call file_change');
const WRITERS = names('Write Edit MultiEdit NotebookEdit write_file replace edit_file create_directory move_file');
const SEARCHES = names('Glob Grep glob grep_search search_file_content search_files grep_files');
const READERS = names(`Read NotebookRead LS read_file read_many_files list_directory view_image list_dir read_text_file
  read_media_file read_multiple_files list_directory_with_sizes directory_tree get_file_info`);

const PATHS = names('file_path absolute_path notebook_path path paths dir_path source destination');
const DIRECTORIES = names('workdir working_directory dir_path directory cwd');
const FILTERS = names('glob include include_pattern');

/** A stored call may have been masked, and a mask may stand for anything. */
const unmasked = (text: string) => text.replaceAll(MASK, ANY_TEXT);

/** The texts in these members, in any letter case. Any other value could be any text. */
function textsIn(args: JsonObject, members: Set<string>): string[] {
  return Object.entries(args)
    .filter(([key, value]) => members.has(key.toLowerCase()) && value !== null)
    .flatMap(([, value]) => (Array.isArray(value) ? value : [value]))
    .map((value) => (typeof value === 'string' ? unmasked(value) : ANY_TEXT));
}

export function readAct(call: ToolCall): Act {
  const act = new Act(call);
  const tool = call.operation.replace(/^mcp__.+?__/, '');
  const from: Directory[] = [
    {
      path: workdirOf({
        ...call,
        cwd: call.cwd && unmasked(call.cwd),
        workdir: call.workdir && unmasked(call.workdir),
      }),
      isSure: true,
    },
  ];
  const args = call.arguments;
  const isKnown = [SHELLS, PATCHES, WRITERS, SEARCHES, READERS].some((tools) => tools.has(tool));
  act.isShell = SHELLS.has(tool);

  if (typeof args === 'string') {
    if (PATCHES.has(tool)) usePatch(act, unmasked(args), from);
    else if (isKnown) act.unknown = 'arguments that are no JSON object';
  } else if (tool === 'write_stdin') {
    // Codex polls a running program with no text, and stops it with Ctrl+C.
    if (textsIn(args, names('chars')).some((text) => /\w|\ufdd2/.test(text)))
      act.unknown = 'text that is typed into a running program';
  } else if (act.isShell) {
    for (const each of shellArguments(args)) readShellCall(act, { ...call, operation: tool }, each, from);
  } else if (PATCHES.has(tool)) readPatchCall(act, args, from);
  else if (isKnown) readFileCall(act, tool, args, from);
  return act;
}

function workingIn(act: Act, args: JsonObject, from: Directory[]): Directory[] {
  const given = textsIn(args, DIRECTORIES);
  for (const path of given) act.use(path, 'names', from, path);
  return given.length > 0 ? given.flatMap((path) => act.resolve(path, from)) : from;
}

const commandsIn = (args: JsonObject) => Object.entries(args).filter(([key]) => /^(?:commands?|cmd)$/i.test(key));

/** The Responses API puts the command in `action`. With one beside it as well, a tool may run either. */
function shellArguments(args: JsonObject): JsonObject[] {
  if (!isObject(args.action)) return [args];
  return commandsIn(args).length > 0 ? [args, args.action] : [args.action];
}

function readShellCall(act: Act, { operation, service }: ToolCall, args: JsonObject, from: Directory[]): void {
  const state = { directories: workingIn(act, args, from), variables: FIRST_VARIABLES };
  const reader = new ScriptReader(act);
  const commands = commandsIn(args);
  if (commands.flatMap(([, command]) => command ?? []).length === 0) act.unknown ??= 'a call without its command';
  for (const [key, command] of commands) {
    const texts = textsIn({ command }, names('command'));
    if (Array.isArray(command) && key !== 'commands') reader.read(texts, state);
    else for (const text of texts) reader.read(text, state);
  }
  if (isObject(args.env) && Object.keys(args.env).length > 0) act.sideEffect ??= 'env';
  // On Windows, only Claude Code's `Bash` is bash.
  const isPowerShell = from.some(({ path }) => isWindows(path)) && (operation !== 'Bash' || service === 'codex');
  if (isPowerShell || operation === 'PowerShell') act.unknown ??= 'a PowerShell command';
}

function readPatchCall(act: Act, args: JsonObject, start: Directory[]): void {
  const from = workingIn(act, args, start);
  // `codex exec --json` lists the changes, and the Responses API sends one at a time.
  const changes: Json[] = [args.changes ?? args.operation ?? ('path' in args ? args : [])].flat();
  const paths = changes.flatMap((change) => (isObject(change) ? textsIn(change, names('path move_path')) : []));
  for (const path of paths) act.use(path, 'writes', from, path);
  const patches = textsIn(args, names('input command patch'));
  if (paths.length === 0 || patches.length > 0) usePatch(act, patches.join('\n'), from);
}

function readFileCall(act: Act, tool: string, args: JsonObject, from: Directory[]): void {
  const access: Access = tool === 'move_file' ? 'removes' : WRITERS.has(tool) ? 'writes' : 'names';
  const paths = textsIn(args, PATHS);
  const readsMany = tool === 'read_many_files';
  for (const path of paths) act.use(path, access, from, path);
  if (!SEARCHES.has(tool) && !readsMany) {
    // The tool may take its path under a name that is not known here.
    if (paths.length === 0) act.use(ANY_TEXT, access, from, 'a call without its path');
    return;
  }

  const patterns = [
    ...textsIn(args, FILTERS),
    ...(/^(?:glob|search_files)$/i.test(tool) ? textsIn(args, names('pattern')) : []),
  ];
  const starts = readsMany ? from : paths.flatMap((path) => act.resolve(path, from));
  for (const pattern of readsMany ? [...patterns, ...paths] : patterns) {
    // A search names what its pattern spells out. A read of many files also opens whatever its wildcards reach.
    const spelt = (glob: string) =>
      readsMany ? glob.replace(/(?<![^/])\*\*(?![^/])/g, ANY_DEPTH).replace(/[*?]/g, ANY_CHARACTERS) : glob;
    const globs =
      (pattern.match(/,/g)?.length ?? 0) > 7 ? [pattern, ...(readsMany ? [ANY_TEXT] : [])] : alternatives(pattern);
    for (const glob of globs)
      if (!glob.startsWith('!')) act.use(spelt(glob), 'names', starts.length > 0 ? starts : from, pattern);
  }
}
