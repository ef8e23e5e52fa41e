import { type Target, UNTOLD } from '../../call/target';
import type { Act } from '../act';
import { isCommand } from '../runs';
import { printable } from './targets';

export function effectsOf(act: Act): { text: string; target: Target }[] {
  const found = act.commands.flatMap(({ words, text }): { text: string; target: Target }[] => {
    const runs = (...patterns: string[]) => patterns.some((pattern) => isCommand(words, pattern) === true);
    const shown = printable(text);
    const targets: Target[] = [];
    if (runs('git reset --hard', 'git push -f')) targets.push({ effect: 'lose work', shown, reach: 'arguments' });
    if (runs('git push')) {
      const remote = words.slice(words.indexOf('push') + 1).find((word) => !word.startsWith('-')) ?? 'origin';
      const covers = `${runs('git push -f') ? 'forced pushes' : 'pushing branches'} to ${remote}`;
      targets.push({ effect: 'publish a branch', shown, reach: 'target', covers });
    }
    return targets.map((target) => ({ text, target }));
  });
  if (act.unknown !== undefined)
    found.push({ text: act.unknown, target: { effect: UNTOLD, shown: printable(act.unknown), reach: 'untold' } });
  return found;
}
