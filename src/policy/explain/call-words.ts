// What a call does to what, in a few words: for its card, its row in the Log and its record.
// They quote users' text as it is. Nothing here throws on a damaged record.
import type { Action, Place } from '../../core/call/action';
import { isObject, type JsonObject } from '../../core/call/json';
import type { Draft } from '../../core/journal/record';
import { clip } from '../../core/policy/values';
import { previewMembers, textOf } from './preview';

export interface CallWords {
  kind: 'command' | 'file' | 'search' | 'address' | 'other';
  /** It follows "wants to": `run`, `edit`, `search for`, or for any other tool `call create_refund`. */
  verb: string;
  /** On one line: the command, the paths, the address, or else the arguments. */
  object: string;
}

const LONGEST = 200;
const PATCHED_FILE = /^[ \t]*\*\*\* (?:Add|Update|Delete) File:(.*)$/gm;

const PATHS = ['file_path', 'absolute_path', 'notebook_path', 'path', 'dir_path'];

/** Tools by their names, with the arguments that may hold their object. The first that fits is taken. */
const TOOLS: [names: RegExp, kind: CallWords['kind'], verb: string, members: string[]][] = [
  [/bash|shell|exec|command|monitor/i, 'command', 'run', ['command', 'cmd']],
  [/^write(?:_file)?$/i, 'file', 'write', PATHS],
  [/^(?:(?:multi|notebook)?edit(?:_file)?|replace)$/i, 'file', 'edit', PATHS],
  [/^(?:read(?:_\w*file)?|view_image)$/i, 'file', 'read', PATHS],
  [/^(?:ls|list_dir\w*)$/i, 'file', 'list', PATHS],
  [/^(?:glob|grep\w*|search_file\w*)$/i, 'search', 'search for', ['pattern']],
  [/web_?search/i, 'search', 'search the web for', ['query']],
  [/^(?:web_?)?fetch$/i, 'address', 'fetch', ['url']],
];

/** A path from the project's folder if it lies there, or else from the home folder. */
export function shortPath(path: string, { cwd, home }: Place): string {
  const under = (folder: unknown) => {
    if (typeof folder !== 'string' || folder.length < 2 || !path.startsWith(folder)) return undefined;
    const rest = path.slice(folder.length);
    // `..` may lead out of the folder again.
    return /^[\\/]./.test(rest) && !rest.includes('..') ? rest.slice(1) : undefined;
  };
  const inHome = under(home);
  return under(cwd) ?? (inHome === undefined ? path : `~/${inHome}`);
}

/** The one of these members that the arguments have, if it is text. Of two, there is no telling which counts. */
function textIn(args: JsonObject, members: string[]): string | undefined {
  const [value, another] = members.map((name) => args[name]).filter((each) => each !== undefined);
  if (another !== undefined) return undefined;
  if (Array.isArray(value) && value.every((word) => typeof word === 'string')) return value.join(' ');
  return typeof value === 'string' ? value : undefined;
}

const oneLine = (text: string) =>
  clip(
    text
      .slice(0, 2 * LONGEST)
      .trim()
      .replace(/\s*\n\s*/g, ' ↵ '),
    LONGEST,
  );

/** A path is told by its end. */
const pathLine = (path: string) => (path.length > LONGEST ? `…${path.slice(1 - LONGEST)}` : path);

export function callWords(action: Pick<Action, 'operation' | 'arguments'> & Place): CallWords {
  const operation = textOf(action.operation);
  const tool = operation.replace(/^mcp__.+?__/, '');
  const args = isObject(action.arguments) ? action.arguments : {};

  const patch = tool.startsWith('apply_patch') ? textIn(args, ['command', 'input', 'patch']) : undefined;
  const patched = Array.from(patch?.matchAll(PATCHED_FILE) ?? [], ([, path = '']) => shortPath(path.trim(), action));
  if (patched.length > 0) return { kind: 'file', verb: 'patch', object: oneLine(patched.join(', ')) };

  for (const [names, kind, verb, members] of TOOLS) {
    const text = names.test(tool) ? textIn(args, members) : undefined;
    if (text !== undefined)
      return { kind, verb, object: kind === 'file' ? pathLine(shortPath(text, action)) : oneLine(text) };
  }
  return { kind: 'other', verb: `call ${operation}`, object: previewMembers(action.arguments) };
}

/** Of a recorded call, with the approver's arguments if they changed any. */
export const recordWords = ({ action, person }: Pick<Draft, 'action' | 'person'>): CallWords =>
  callWords({ ...action, arguments: person?.arguments ?? action.arguments });
