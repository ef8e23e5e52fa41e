// The shell and file tools of Claude Code, Codex, Gemini CLI and MCP's filesystem server, by their names in hooks and
// in transcripts.
import type { Action, Place } from '../call/action';
import { isObject, type Json, type JsonObject } from '../call/json';
import { MASK } from '../call/masked';
import { type Access, Act, type Directory } from './act';
import { anyOf } from './effects/invocation';
import { alternatives, ANY_CHARACTERS, ANY_DEPTH, ANY_TEXT } from './glob';
import { isWindows, throughLinks, workdirOf } from './paths';
import { ScriptReader } from './script';

export type ToolCall = Pick<Action, 'operation' | 'arguments'> & Place & { service?: string };

const SHELLS = anyOf(`Bash bash PowerShell Monitor run_shell_command exec_command shell shell_command local_shell
  local_shell_call shell_call container.exec command_execution`);
const PATCHES = anyOf('apply_patch apply_patch_call file_change');
const WRITERS = anyOf('Write Edit MultiEdit NotebookEdit write_file replace edit_file create_directory move_file');
const SEARCHES = anyOf('Glob Grep glob grep_search search_file_content search_files grep_files');
const READERS = anyOf(`Read NotebookRead LS read_file read_many_files list_directory view_image list_dir read_text_file
  read_media_file read_multiple_files list_directory_with_sizes directory_tree get_file_info`);
const FETCHERS = anyOf('WebFetch web_fetch');

const ADDRESSES = anyOf('url prompt');
const TYPED = anyOf('chars');
const CONTENTS = anyOf('content new_string');
const COMMAND = anyOf('command');
const PATHS = anyOf('file_path absolute_path notebook_path path paths dir_path source destination');
const DIRECTORIES = anyOf('workdir working_directory dir_path directory cwd');
const FILTERS = anyOf('glob include include_pattern');

/** A stored call may have been masked, and a mask may stand for anything. */
const unmasked = (text: string) => text.replaceAll(MASK, ANY_TEXT);

/** The texts in these members, in any letter case. Any other value could be any text. */
function textsIn(args: JsonObject, members: Set<string>): string[] {
  const texts: string[] = [];
  for (const key of Object.keys(args)) {
    const given = args[key];
    if (given === null || !members.has(key.toLowerCase())) continue;
    for (const value of Array.isArray(given) ? given : [given])
      texts.push(typeof value === 'string' ? unmasked(value) : ANY_TEXT);
  }
  return texts;
}

export function readAct(call: ToolCall): Act {
  const act = new Act(call);
  act.withinBudget(() => readTool(act, call));
  return act;
}

function readTool(act: Act, call: ToolCall): void {
  const tool = call.operation.replace(/^mcp__.+?__/, '');
  const isKnown = [SHELLS, PATCHES, WRITERS, SEARCHES, READERS].some((tools) => tools.has(tool));
  const [cwd, workdir] = [call.cwd, call.workdir].map((path) => path && unmasked(path));
  const from: Directory[] = [{ path: workdirOf({ cwd, workdir, home: call.home }), isSure: true }];
  const args = call.arguments;
  act.isShell = SHELLS.has(tool);
  act.isRead = isKnown;
  act.onlyLists = /^(?:glob|ls|list_dir\w*|directory_tree|search_files|get_file_info)$/i.test(tool);

  if (typeof args === 'string') {
    if (PATCHES.has(tool)) act.usePatch(unmasked(args), from);
    else if (isKnown) act.cannotTell('arguments that are no JSON object');
  } else if (tool === 'write_stdin') {
    // Codex polls a running program with no text, and stops it with Ctrl+C.
    act.typed = textsIn(args, TYPED).find((text) => /\w|\ufdd2/.test(text));
    if (act.typed !== undefined) act.unknown = 'text that is typed into a running program';
  } else if (act.isShell) {
    for (const each of shellArguments(args)) readShellCall(act, { ...call, operation: tool }, each, from);
  } else if (PATCHES.has(tool)) readPatchCall(act, args, from);
  else if (isKnown) readFileCall(act, tool, args, from);
  else if (FETCHERS.has(tool)) act.addresses.push(...textsIn(args, ADDRESSES).slice(0, 100));
  if (call.links && !act.isShell) followLinks(act);
}

/** A path that leads through a link is used under both of its names. */
function followLinks(act: Act): void {
  for (const use of [...act.paths]) {
    const path = throughLinks(use.text, act.place);
    if (path) act.budget.spendOn(path.names);
    if (path) act.paths.push({ ...use, path });
  }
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
  const directories = workingIn(act, args, from);
  const reader = new ScriptReader(act);
  const commands = commandsIn(args);
  if (commands.flatMap(([, command]) => command ?? []).length === 0) act.cannotTell('a call without its command');
  for (const [key, command] of commands) {
    const texts = textsIn({ command }, COMMAND);
    if (Array.isArray(command) && key !== 'commands') reader.read(texts, directories);
    else for (const text of texts) reader.read(text, directories);
  }
  if (isObject(args.env) && Object.keys(args.env).length > 0) act.sideEffect ??= 'env';
  // On Windows, only Claude Code's `Bash` is bash.
  const isPowerShell = from.some(({ path }) => isWindows(path)) && (operation !== 'Bash' || service === 'codex');
  if (isPowerShell || operation === 'PowerShell') act.cannotTell('a PowerShell command');
}

function readPatchCall(act: Act, args: JsonObject, start: Directory[]): void {
  const from = workingIn(act, args, start);
  // `codex exec --json` lists the changes, and the Responses API sends one at a time.
  const changes: Json[] = [args.changes ?? args.operation ?? ('path' in args ? args : [])].flat();
  const paths = changes.flatMap((change) => (isObject(change) ? textsIn(change, anyOf('path move_path')) : []));
  for (const path of paths) act.use(path, 'writes', from, path);
  const patches = textsIn(args, anyOf('input command patch'));
  if (paths.length === 0 || patches.length > 0) act.usePatch(patches.join('\n'), from);
}

function readFileCall(act: Act, tool: string, args: JsonObject, from: Directory[]): void {
  const access: Access = tool === 'move_file' ? 'removes' : WRITERS.has(tool) ? 'writes' : 'names';
  const paths = textsIn(args, PATHS);
  if (access === 'writes') act.content = textsIn(args, CONTENTS).join('\n');
  const readsMany = tool === 'read_many_files';
  for (const path of paths) act.use(path, access, from, path);
  if (!SEARCHES.has(tool) && !readsMany) {
    // The tool may take its path under a name that is not known here.
    if (paths.length === 0) act.use(ANY_TEXT, access, from, 'a call without its path');
    return;
  }

  const patterns = [
    ...textsIn(args, FILTERS),
    ...(/^(?:glob|search_files)$/i.test(tool) ? textsIn(args, anyOf('pattern')) : []),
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
