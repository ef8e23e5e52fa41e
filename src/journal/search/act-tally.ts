import type { JournalRecord } from '../../core/journal/record';
import type { Act } from '../../core/shell/act';
import { hasGap } from '../../core/shell/glob';
import { resolvePath } from '../../core/shell/paths';
import { readAct } from '../../core/shell/tools';
import type { ActField } from './fields';
import { countIn, type Tally } from './tally';

/** How many of the calls have each value that could follow `runs:`, `writes:` or `touches:`. */
export function tallyActs(records: Iterable<JournalRecord>, field: Exclude<ActField, 'does'>): Tally {
  const tally: Tally = new Map();
  for (const { action } of records) {
    const act = readAct(action);
    const values = field === 'runs' ? commandsOf(act) : pathsOf(act, field);
    for (const value of new Set(values)) if (!hasGap(value)) countIn(tally, value);
  }
  return tally;
}

/** `git` and `git push` */
function commandsOf({ commands }: Act): string[] {
  return commands.flatMap(({ words: [path = '', next = ''] }) => {
    const program = path.slice(path.lastIndexOf('/') + 1);
    return /^[a-z][a-z-]*$/.test(next) ? [program, `${program} ${next}`] : program;
  });
}

/** Each path in the project, and the folders that it lies in, as `src/**`. */
function pathsOf({ paths, place }: Act, field: 'writes' | 'touches'): string[] {
  const project = resolvePath('.', place);
  return paths.flatMap(({ path: { from, up, names }, access, by, isSure }) => {
    const isInside = from === project.from && up === 0 && project.names.every((name, at) => names[at] === name);
    // Any word of a command is taken to name a path, and most do not.
    if (!isInside || !isSure || (access === 'names' && (field === 'writes' || by))) return [];
    const inside = names.slice(project.names.length);
    return inside.map((_, at) => [...inside.slice(0, at + 1), ...(at + 1 < inside.length ? ['**'] : [])].join('/'));
  });
}
