import type { Act, Command, PathUse } from '../act';
import type { Aim } from '../../call/target';

export const printable = (text: string): string => {
  const shown = text.replace(/[\ufdd0-\ufdd5]+/g, '…');
  return shown.length > 200 ? `${shown.slice(0, 200).toWellFormed()}…` : shown;
};

export const commandTarget = (_act: Act, { text }: Command): Aim => ({ shown: printable(text), reach: 'arguments' });

export function pathTarget(_act: Act, { path, access, text }: PathUse, width: 'path' | 'folder'): Aim {
  if (path.from !== 'root') return { shown: printable(text), reach: 'missing' };
  const names = width === 'folder' && access === 'writes' ? path.names.slice(0, -1) : path.names;
  return { shown: printable(text), reach: 'target', covers: `${access} /${names.join('/')}` };
}
