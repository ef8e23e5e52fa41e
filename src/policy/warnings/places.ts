// Hosts, globs and directories that match less than they seem to.
import { writtenOut } from '../../core/policy/evaluate/compare';
import type { Comparison, Policy, Term } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/quoting';
import { comparisonsOf, textsOf } from './conditions';
import type { Warning } from './warning';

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

export function* hostsThatNoUrlHas(policy: Policy): Generator<Warning> {
  for (const comparison of comparisonsOf(policy)) {
    const { operator, left, right } = comparison;
    if (!isHost(left) || !['=', '!=', 'in', 'like'].includes(operator)) continue;
    const texts = textsOf(comparison);
    const odd = texts.find((text) => asHost(text, operator) !== text);
    if (odd === undefined) continue;
    const hosts = texts.map((text) => JSON.stringify(asHost(text, operator))).join(', ');
    yield problemAt(
      writtenOut(right),
      `No URL's host is ${shown(odd)}. A host is in lower-case ASCII, with no scheme, port or path.`,
      `A browser reads it as ${shown(asHost(odd, operator))}.`,
      operator === 'in' ? `[${hosts}]` : hosts,
    );
  }
}

const isShallow = (glob: string) => /^\*[^*/\\][^/\\]*$/.test(glob);

/** In `allow`, a glob that matches too little lets nothing through. */
export function* globsThatStayInOneDirectory({ rules }: Policy): Generator<Warning> {
  for (const { condition } of rules.filter(({ effect }) => effect !== 'allow')) {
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
        continue;
      }
      const meant = test.text.replace(JSON.stringify(glob), () => JSON.stringify(`**/${glob}`));
      const help = `For every directory write ${shown(`**/${glob}`)}, and for that one ${shown(`./${glob}`)}.`;
      yield problemAt(test, message, help, meant === test.text ? undefined : meant);
    }
  }
}

export function* starsInDirectories(policy: Policy): Generator<Warning> {
  for (const comparison of comparisonsOf(policy)) {
    const [directory = ''] = textsOf(comparison);
    if (comparison.operator !== 'inside' || !directory.includes('*')) continue;
    const plain = /^([^*]+)\/\*+$/.exec(directory)?.[1];
    yield problemAt(
      writtenOut(comparison.right),
      `"inside" takes a directory's own name, so the star in ${shown(directory)} is only a star.`,
      plain === undefined ? 'For a glob, use "like".' : `Write ${shown(plain)}, which covers all that lies in it.`,
      plain && JSON.stringify(plain),
    );
  }
}
