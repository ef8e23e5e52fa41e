// The words for what a call does, and how far an approval of it reaches.
import type { EffectName } from '../../call/effects';
import type { Aim, Target } from '../../call/target';
import type { Act, Command, PathUse } from '../act';
import { hasGap, hasUnknownText } from '../glob';
import { folderOf, spell } from './places';

/** An effect that was found, with the piece of the call that has it. */
export interface Found {
  text: string;
  target: Target;
  command?: Command;
}

const LONGEST_SHOWN = 200;

export function printable(text: string): string {
  const shown = text.slice(0, 2 * LONGEST_SHOWN).replace(/[\ufdd0-\ufdd5]+/g, '…');
  return shown.length > LONGEST_SHOWN ? `${shown.slice(0, LONGEST_SHOWN).toWellFormed()}…` : shown;
}

/** Without `covers`, an approval reaches only equal arguments. */
export function aim(words: string, covers?: string): Aim {
  const shown = printable(words.slice(0, 2 * LONGEST_SHOWN).replace(/\s+/g, ' '));
  if (covers === undefined || covers.length > LONGEST_SHOWN) return { shown, reach: 'arguments' };
  if (hasUnknownText(covers)) return { shown, reach: 'missing' };
  return { shown, reach: 'target', covers: hasGap(covers) ? covers.replace(/[\ufdd0-\ufdd4]+/g, '*') : covers };
}

export function found(effect: EffectName, command: Command, covers?: string): Found {
  const shown = command.text.replace(/ 2>(?:&1|\/dev\/null)$/, '');
  return { text: command.text, command, target: { effect, ...aim(shown, covers) } };
}

const VERBS = { names: ['reads', 'reading'], writes: ['writes', 'writing'], removes: ['removes', 'removing'] } as const;

/** With `folder`, an approval covers the same in the folder around the path. Removing that folder is another target. */
export function pathTarget(act: Act, { path, access, by }: PathUse, width: 'path' | 'folder'): Aim {
  const [does, doing] = VERBS[access];
  const name = spell(path, act.place);
  if (path.from === 'anywhere') return { shown: printable(by?.text ?? `${does} ${name}`), reach: 'missing' };
  const folder = width === 'folder' ? folderOf(path, act.place) : undefined;
  const isInside = folder && (access === 'writes' || path.names.length > folder.names.length);
  return aim(`${does} ${name}`, isInside ? `${doing} in ${spell(folder, act.place)}` : `${doing} ${name}`);
}
