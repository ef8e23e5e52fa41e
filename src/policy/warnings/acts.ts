// Tests on what a call does, whose pattern does not mean what it seems to.
import { EFFECTS, isEffectName } from '../../core/call/effects';
import type { Act, Policy, Rule } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { listed, shown } from '../../core/syntax/quoting';
import { nearWords } from '../mistakes/spelling';
import type { Warning } from './warning';

function actsOf({ condition }: Rule): Act[] {
  const narrowing = nodesOf(condition, 'history').map(({ where }) => where);
  return [condition, ...narrowing].flatMap((each) => nodesOf(each, 'act'));
}

export function* patternsOfSeveralCommands({ rules }: Policy): Generator<Warning> {
  for (const act of rules.flatMap(actsOf).filter(({ verb }) => verb.startsWith('runs'))) {
    const pattern = act.patterns.find((each) => /&&|\s(?:\|\|?|>>?)\s|;\s/.test(each));
    if (pattern === undefined) continue;
    yield problemAt(
      act,
      `"${act.verb}" looks at one command at a time, without pipes or redirections, so it never finds ${shown(pattern)}.`,
      'Name each command on its own, and use "writes" for a redirection.',
    );
  }
}

export function* unknownEffects({ rules }: Policy): Generator<Warning> {
  const names = Object.keys(EFFECTS);
  for (const act of rules.flatMap(actsOf).filter(({ verb }) => verb === 'does')) {
    for (const name of act.patterns.filter((each) => !isEffectName(each))) {
      const meant = nearWords(name, names)[0] ?? names.find((each) => each.startsWith(name.toLowerCase()));
      const mended = meant === undefined ? act.text : act.text.replace(JSON.stringify(name), `"${meant}"`);
      yield problemAt(
        act,
        `There is no effect ${shown(name)}, so this test never finds it.`,
        meant === undefined ? `Write ${listed(names.map(shown))}.` : `Did you mean ${shown(meant)}?`,
        mended === act.text ? undefined : mended,
      );
    }
  }
}

/** Going by its name: `/etc`, `~/.ssh` or `build/`, but not `Makefile`, `.git/config` or `.env`. */
const seemsDirectory = (glob: string) => /^(?:(?:\.|~|\*\*)?\/)?(?:[a-z]+|\.(?:git|ssh|aws))$|[^*]\/$/.test(glob);

/** In `allow`, a glob that matches too little lets nothing through. */
export function* directoriesWithoutTheirFiles({ rules }: Policy): Generator<Warning> {
  for (const act of rules.filter(({ effect }) => effect !== 'allow').flatMap(actsOf)) {
    if (act.verb !== 'touches' && act.verb !== 'writes') continue;
    const withFiles = (glob: string) => `${glob.replace(/\/$/, '')}/**`;
    const glob = act.patterns.find((each) => seemsDirectory(each) && !act.patterns.includes(withFiles(each)));
    if (glob === undefined) continue;
    const meant = act.text.replace(JSON.stringify(glob), () => JSON.stringify(withFiles(glob)));
    yield problemAt(
      act,
      `${shown(glob)} is only that path itself. If it is a directory, the files in it get past this rule.`,
      `${shown(withFiles(glob))} is the path and all that lies in it.`,
      meant === act.text ? undefined : meant,
    );
  }
}
