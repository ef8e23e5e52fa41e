import type { Act, Directory } from './act';

const FILE_LINE = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$/gm;

/** The files that one of Codex's patches adds, changes, moves or deletes. */
export function usePatch(act: Act, patch: string | undefined, from: Directory[]): void {
  const paths = Array.from(patch?.matchAll(FILE_LINE) ?? [], ([, path = '']) => path.trim());
  if (paths.length === 0) act.cannotTell('a patch that names no file');
  act.content = patch;
  for (const path of paths) act.use(path, 'writes', from, path);
}
