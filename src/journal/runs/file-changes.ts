// The files that one call changed, as its text shows. What a program changes by itself, as a build does, is not known.
import { isObject } from '../../core/call/json';
import type { JournalRecord } from '../../core/journal/record';
import type { Act, PathUse } from '../../core/shell/act';
import { ownPart, spell, zoneOf } from '../../core/shell/effects/places';
import { printable } from '../../core/shell/effects/targets';
import { pathsInPatch } from '../../core/shell/patch-paths';
import { hasFailed } from '../../policy/error-answers';
import { type DiffLine, linesOf, patchLines, workIn } from '../../policy/explain/work';
import { lastArguments } from '../search/argument-path';
import { isCut } from '../search/place';
import { actOf } from './recorded-act';

export interface FileChange {
  record: JournalRecord;
  /** The whole path, which tells one file from another. */
  id: string;
  /** From the project's folder, if it lies there. */
  path: string;
  inProject: boolean;
  how: 'written' | 'edited' | 'removed' | 'changed';
  /** False if the command failed somewhere, or its outcome is unknown. */
  isSure: boolean;
  /** One for each edit. A command has none. */
  diffs: DiffLine[][];
  /** The record keeps only the start of the call, so the diffs may be short. */
  isCut: boolean;
}

const REMOVES = /^(?:\S*\/)?(?:rm|rmdir|unlink|rimraf|trash|git rm)(?: |$)/;
const PATCH_HEADINGS: [RegExp, FileChange['how']][] = [
  [/^\s*\*\*\* Add File:/, 'written'],
  [/^\s*\*\*\* Delete File:/, 'removed'],
];

type Edit = Pick<FileChange, 'how' | 'diffs'>;

export function fileChangesOf(record: JournalRecord): FileChange[] {
  const act = actOf(record);
  const failed = hasFailed(record);
  // A command can fail after it has changed a file. A file tool cannot.
  if (record.outcome.status === 'not-sent' || (failed && !act.isShell)) return [];
  const uses = act.paths.filter((use) => use.access !== 'names' && use.isSure && namesFiles(use, act));
  if (uses.length === 0 || record.action.operation.endsWith('create_directory')) return [];

  const editOf = editsIn(record);
  const changes = uses.map((use): FileChange => {
    const id = spell(use.path, act.place);
    const inProject = zoneOf(use.path, act.place) === 'project';
    return {
      record,
      id,
      path: printable((inProject && ownPart(use.path, act.place)) || id),
      inProject,
      ...editOf(use),
      isSure: record.outcome.status === 'ok' && !failed,
      isCut: isCut(record, { root: 'arguments', path: [] }),
    };
  });
  return [...new Map(changes.map((change) => [change.id, change])).values()];
}

/** A command such as `git checkout` is said to write in its whole directory, which tells a reader nothing. */
function namesFiles({ path, by, access }: PathUse, { place }: Act): boolean {
  const isDirectory = by?.directories.some((each) => spell(each.path, place) === spell(path, place));
  // Without `--`, what Git checks out is nearly always a branch.
  const isBranch = by?.words.includes('checkout') && !by.words.includes('--');
  return !isBranch && path.from !== 'anywhere' && by?.words[0] !== 'mkdir' && !(isDirectory && access === 'writes');
}

/** A command shows its lines where it takes them from a here-document. */
function editByCommand({ by, text, path }: PathUse, { commands }: Act): Edit {
  if (by && REMOVES.test(by.words.join(' '))) return { how: 'removed', diffs: [] };
  const patcher = commands.find(({ words }) => words[0] === 'apply_patch');
  const patch = typeof patcher?.input === 'object' ? patcher.input.text : patcher?.words[1];
  const patched = patch === undefined ? undefined : splitPatch(patchLines(patch)).get(text);
  const writers = commands.filter(
    (command) =>
      command.text === text &&
      command.words.join(' ') === 'cat' &&
      command.outputs?.[0]?.endsWith(path.names.at(-1) ?? ''),
  );
  const diffs = writers.flatMap(({ input }) =>
    typeof input === 'object' ? [linesOf('added', input.text.replace(/[\ufdd0-\ufdd5]+/g, '…'))] : [],
  );
  return patched ?? { how: 'changed', diffs };
}

function editsIn(record: JournalRecord): (use: PathUse) => Edit {
  const args = lastArguments(record);
  const { work } = workIn(record.action.operation, isObject(args) ? args : { input: args });
  const diffs = work.filter((each) => each.kind === 'diff');
  const [first] = diffs;
  if (!first) return (use) => editByCommand(use, actOf(record));
  if (first.path !== undefined) {
    return () => ({
      how: first.does.startsWith('Writes') ? 'written' : 'edited',
      diffs: diffs.map(({ lines }) => lines),
    });
  }
  const patched = splitPatch(first.lines);
  return ({ text }) => patched.get(text) ?? { how: 'changed', diffs: [] };
}

/** A patch's lines, by the path as it writes it. The lines of a file that it moves go to the new path. */
function splitPatch(lines: DiffLine[]): Map<string, Edit> {
  const files = new Map<string, Edit>();
  let file: Edit | undefined;
  for (const line of lines) {
    const [path] = line.kind === 'heading' ? pathsInPatch(line.text) : [];
    if (path !== undefined) {
      if (file && line.text.includes('*** Move to:')) Object.assign(file, { how: 'removed', diffs: [] });
      const how = PATCH_HEADINGS.find(([heading]) => heading.test(line.text))?.[1] ?? 'edited';
      files.set(path, (file = { how, diffs: [...(files.get(path)?.diffs ?? []), ...(how === 'removed' ? [] : [[]])] }));
    } else if (line.kind !== 'heading' || !line.text.startsWith('***')) file?.diffs.at(-1)?.push(line);
  }
  return files;
}
