// Tests on what a call does, whose pattern does not mean what it seems to.
import type { Act, Policy, Rule } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/spelling';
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
