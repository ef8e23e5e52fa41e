const FILE_LINE = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$/gm;

/** The files that one of Codex's patches adds, changes, moves or deletes, as it writes them. */
export const pathsInPatch = (patch: string) => Array.from(patch.matchAll(FILE_LINE), ([, path = '']) => path.trim());
