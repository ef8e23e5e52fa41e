// Hosts, globs, directories, commands and effects that match less than they seem to.
import { EFFECT_MEANINGS, isEffectName } from '../../core/call/effects';
import { writtenOut } from '../../core/policy/evaluate/compare';
import type { Act, Comparison, Policy, Rule, Term, Written } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { listed, type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { nearWords } from '../mistakes/spelling';
import { textsOf } from './conditions';

function isHost(term: Term): boolean {
  const named = writtenOut(term);
  return named.kind === 'function' && named.name === 'host';
}

/** The text as `host(…)` would give it, or as it is if it is no host. */
function asHost(text: string, operator: Comparison['operator']): string {
  // A glob's letter case does not count, and a URL would misread its other signs.
  if (operator === 'like' && !/[/\P{ASCII}]/u.test(text)) return text;
  const url = (text.includes('://') ? text : `http://${text}`).replaceAll('*', '_star_');
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  return host.toLowerCase().replaceAll('_star_', '*').replace(/\.$/, '') || text;
}

export function hostThatNoUrlHas(comparison: Comparison): Problem | undefined {
  const { operator, left, right } = comparison;
  if (!isHost(left) || !['=', '!=', 'in', 'like'].includes(operator)) return undefined;
  const texts = textsOf(comparison);
  const odd = texts.find((text) => asHost(text, operator) !== text);
  if (odd === undefined) return undefined;
  const hosts = texts.map((text) => JSON.stringify(asHost(text, operator))).join(', ');
  return problemAt(
    writtenOut(right),
    `No URL's host is ${shown(odd)}. A host is in lower-case ASCII, with no scheme, port or path.`,
    `A browser reads it as ${shown(asHost(odd, operator))}.`,
    operator === 'in' ? `[${hosts}]` : hosts,
  );
}

/** The test with `meant` in place of one of its patterns. Undefined if it does not spell that pattern out. */
function withPattern({ text }: Written, pattern: string, meant: string): string | undefined {
  return text.includes(JSON.stringify(pattern))
    ? text.replace(JSON.stringify(pattern), () => JSON.stringify(meant))
    : undefined;
}

const isShallow = (glob: string) => /^\*[^*/\\][^/\\]*$/.test(glob);

export function* globsThatStayInOneDirectory(rules: Rule[]): Generator<Problem> {
  for (const { condition } of rules) {
    const likes = nodesOf(condition, 'comparison').filter(({ operator, left }) => operator === 'like' && !isHost(left));
    const acts = nodesOf(condition, 'act').filter(({ verb }) => verb === 'touches' || verb === 'writes');
    for (const test of [...likes, ...acts]) {
      const glob = (test.kind === 'act' ? test.patterns : textsOf(test)).find(isShallow);
      if (glob === undefined) continue;
      const message = `${shown(glob)} matches only a name right in the working directory, since a star stops at "/".`;
      const inner = /^\*([^*?[{]+)\*$/.exec(glob)?.[1];
      if (test.kind === 'comparison' && inner !== undefined) {
        const meant = `${test.left.text} contains text ${JSON.stringify(inner)}`;
        yield problemAt(test, message, `"like" is for paths. For any text, write ${meant}.`, meant);
      } else {
        const help = `For every directory write ${shown(`**/${glob}`)}, and for that one ${shown(`./${glob}`)}.`;
        yield problemAt(test, message, help, withPattern(test, glob, `**/${glob}`));
      }
    }
  }
}

export function starInDirectory(comparison: Comparison): Problem | undefined {
  const [directory = ''] = textsOf(comparison);
  if (comparison.operator !== 'inside' || !directory.includes('*')) return undefined;
  const plain = /^([^*]+)\/\*+$/.exec(directory)?.[1];
  return problemAt(
    writtenOut(comparison.right),
    `"inside" takes a directory's own name, so the star in ${shown(directory)} is only a star.`,
    plain === undefined ? 'For a glob, use "like".' : `Write ${shown(plain)}, which covers all that lies in it.`,
    plain && JSON.stringify(plain),
  );
}

export function actsOf({ condition }: Rule): Act[] {
  const narrowing = nodesOf(condition, 'history').map(({ where }) => where);
  return [condition, ...narrowing].flatMap((each) => nodesOf(each, 'act'));
}

export function patternOfSeveralCommands(act: Act): Problem | undefined {
  const pattern = act.patterns.find((each) => /&&|\s(?:\|\|?|>>?)\s|;\s/.test(each));
  if (!act.verb.startsWith('runs') || pattern === undefined) return undefined;
  return problemAt(
    act,
    `"${act.verb}" looks at one command at a time, without pipes or redirections, so it never finds ${shown(pattern)}.`,
    'Name each command on its own, and use "writes" for a redirection.',
  );
}

export function* unknownEffects({ rules }: Policy): Generator<Problem> {
  const names = Object.keys(EFFECT_MEANINGS);
  for (const act of rules.flatMap(actsOf).filter(({ verb }) => verb === 'does')) {
    for (const name of act.patterns.filter((each) => !isEffectName(each))) {
      const meant = nearWords(name, names)[0] ?? names.find((each) => each.startsWith(name.toLowerCase()));
      yield problemAt(
        act,
        `There is no effect ${shown(name)}, so this test never finds it.`,
        meant === undefined ? `Write ${listed(names.map(shown))}.` : `Did you mean ${shown(meant)}?`,
        meant && withPattern(act, name, meant),
      );
    }
  }
}

/** Going by its name: `/etc`, `~/.ssh` or `build/`, but not `Makefile`, `.git/config` or `.env`. */
const seemsDirectory = (glob: string) => /^(?:(?:\.|~|\*\*)?\/)?(?:[a-z]+|\.(?:git|ssh|aws))$|[^*]\/$/.test(glob);

export function directoryWithoutItsFiles(act: Act): Problem | undefined {
  if (act.verb !== 'touches' && act.verb !== 'writes') return undefined;
  const withFiles = (glob: string) => `${glob.replace(/\/$/, '')}/**`;
  const glob = act.patterns.find((each) => seemsDirectory(each) && !act.patterns.includes(withFiles(each)));
  if (glob === undefined) return undefined;
  return problemAt(
    act,
    `${shown(glob)} is only that path itself. If it is a directory, the files in it get past this rule.`,
    `${shown(withFiles(glob))} is the path and all that lies in it.`,
    withPattern(act, glob, withFiles(glob)),
  );
}
