// Finds the commands and file edits in a call's arguments, so that they can be shown as what they are.
// Every argument ends up either in a piece of work or in `rest`: none is left out.
import { diffArrays } from 'diff';
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { MASK } from '../../core/call/masked';

export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'heading';
  text: string;
}

export type Work =
  | { kind: 'command'; text: string }
  /** `rest` holds the other members of one edit in a list. */
  | { kind: 'diff'; does: string; path?: string; lines: DiffLine[]; rest?: JsonObject };

/** Past this many changed lines, the old text is shown removed and the new one added, which takes no time. */
const MOST_EDITS = 1000;

const PATCH_SIGNS: Partial<Record<string, DiffLine['kind']>> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** `real` is the same arguments unmasked, where they are at hand. They only tell which masked lines have changed. */
export function workIn(operation: string, args: JsonObject, real?: Json): { work: Work[]; rest: JsonObject } {
  const patch = /apply_patch$/.test(operation) && textIn(args, ['command', 'input', 'patch']);
  if (patch)
    return { work: [{ kind: 'diff', does: 'Applies a patch', lines: patchLines(patch.text) }], rest: patch.rest };
  const command = textIn(args, ['command', 'cmd']);
  const commands: Work[] = command ? [{ kind: 'command', text: command.text }] : [];
  return fileWork(operation, args, real) ?? { work: commands, rest: command?.rest ?? args };
}

function fileWork(operation: string, args: JsonObject, real?: Json): ReturnType<typeof workIn> | undefined {
  const file = textIn(args, ['file_path', 'path']);
  if (!file) return undefined;
  const path = file.text;

  const content = /write/i.test(operation) && textIn(file.rest, ['content']);
  if (content) {
    const lines = linesOf('added', content.text);
    return { work: [{ kind: 'diff', does: 'Writes the whole of', path, lines }], rest: content.rest };
  }

  const single = replacement(file.rest, real);
  if (single) return { work: [{ kind: 'diff', does: 'Edits', path, lines: single.lines }], rest: single.rest };

  const { edits, ...rest } = file.rest;
  if (!Array.isArray(edits) || edits.length === 0) return undefined;
  const realEdits = isObject(real) && Array.isArray(real.edits) ? real.edits : [];
  const all = edits.flatMap((edit, index) => replacement(edit, realEdits[index]) ?? []);
  if (all.length < edits.length) return undefined;
  const does = (index: number) => (all.length === 1 ? 'Edits' : `Edit ${index + 1} of ${all.length} in`);
  return { work: all.map((edit, index) => ({ kind: 'diff', does: does(index), path, ...edit })), rest };
}

function textsOf(edit: Json | undefined) {
  const before = isObject(edit) ? textIn(edit, ['old_string', 'oldText']) : undefined;
  const after = before && textIn(before.rest, ['new_string', 'newText']);
  return before && after && { before: before.text, after: after.text, rest: after.rest };
}

/** Each line, with the real text by which it is compared. A masked line whose real text is not known equals no other. */
function comparedLines(shown: string, real: string | undefined): { text: string; real?: string }[] {
  const split = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const [lines, realLines] = [split(shown), split(real ?? '')];
  return lines.map((text, index) => ({
    text: text.replace(/\r?\n$/, ''),
    real: !text.includes(MASK) ? text : realLines.length === lines.length ? realLines[index] : undefined,
  }));
}

function replacement(edit: Json, realEdit: Json | undefined): { lines: DiffLine[]; rest: JsonObject } | undefined {
  const [shown, real] = [textsOf(edit), textsOf(realEdit)];
  if (!shown) return undefined;
  const [before, after] = [comparedLines(shown.before, real?.before), comparedLines(shown.after, real?.after)];
  const changes = diffArrays(before, after, {
    comparator: (one, other) => one.real !== undefined && one.real === other.real,
    maxEditLength: MOST_EDITS,
  });
  const lines = changes
    ? changes.flatMap(({ added, removed, value }) =>
        value.map(({ text }): DiffLine => ({ kind: added ? 'added' : removed ? 'removed' : 'same', text })),
      )
    : [...linesOf('removed', shown.before), ...linesOf('added', shown.after)];
  return { lines, rest: shown.rest };
}

/** The one text among `names`. With two of them there is no telling which counts, so neither is singled out. */
function textIn(members: JsonObject, names: string[]): { text: string; rest: JsonObject } | undefined {
  const [name, another] = names.filter((each) => Object.hasOwn(members, each));
  if (name === undefined || another !== undefined) return undefined;
  const { [name]: text, ...rest } = members;
  return typeof text === 'string' ? { text, rest } : undefined;
}

export function linesOf(kind: DiffLine['kind'], text: string): DiffLine[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines.map((line) => ({ kind, text: line }));
}

export function patchLines(patch: string): DiffLine[] {
  return linesOf('heading', patch).map((line) => {
    const kind = PATCH_SIGNS[line.text.charAt(0)];
    return kind ? { kind, text: line.text.slice(1) } : line;
  });
}
