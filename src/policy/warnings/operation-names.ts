import { covers } from '../../core/policy/operations';
import type { Named, Policy } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/quoting';
import { nearWords } from '../mistakes/spelling';
import type { KnownOperations } from './setup';
import { spellName } from './spell-path';
import type { Warning } from './warning';

/** Each name is held against every known one, so a huge policy is searched only so far. */
const MOST_COMPARISONS = 2_000_000;

/** `set_order` is no slip for `get_order`. */
const VERB = /^(?:get|set|put|add|new|run|read|send|post|list|edit|find|open|load|lock|unlock|un[a-z]+)(?=[_.-])/;

const lettersOf = (name: string) => name.toLowerCase().replace(/[\s_.-]/g, '');
const spellPattern = (name: string) => (/^[\w.-]*\*$/.test(name) ? name : spellName(name));
const pattern = (name: string): Named[] => [{ name, from: 0, to: 0 }];

/** The name without its first part, as `delete` is of `shop.delete` and of `mcp__shop__delete`. */
const withoutPrefix = (name: string) => /^.+(?:[./:]|__)(.+)$/.exec(name)?.[1];

function isOtherVerb(name: string, known: string): boolean {
  const [verb, other] = [name, known].map((each) => VERB.exec(each)?.[0]);
  return verb !== undefined && other !== undefined && verb !== other;
}

/** What was probably meant by a name or pattern that covers no known operation, and why it covers none. */
function meantBy(name: string, known: KnownOperations): { meant?: string; help: string } | undefined {
  const names = [...known.byName.keys()];
  const exists = (each: string) => known.coveredBy(pattern(each)).length > 0;
  const did = (meant: string, why = '') => ({ meant, help: `${why}Did you mean ${shown(meant)}?` });

  const alike = name.includes('*')
    ? [name.toLowerCase()].find(exists)
    : names.find((each) => lettersOf(each) === lettersOf(name));
  if (alike) return did(alike, alike.toLowerCase() === name.toLowerCase() ? 'Letter case counts. ' : '');

  const bare = withoutPrefix(name);
  if (bare && exists(bare)) {
    const service = name.slice(0, -bare.length).replace(/(?:[./:]|__)$/, '');
    const offering = new Set(known.coveredBy(pattern(bare)).flatMap(({ services }) => services));
    if (bare === '*' && !offering.has(service)) return undefined;
    const help = `An operation is named without its service, which a rule tests with service = ${JSON.stringify(service)}. `;
    // Without the service, the rule would reach the other services' operations as well.
    return bare.includes('*') || offering.size > 1 ? { help: help.trim() } : did(bare, help);
  }

  if (name.includes('*')) {
    const stem = /^([^*]{4,})\*$/.exec(name)?.[1];
    const stems = stem
      ? names.flatMap((each) => Array.from(each.matchAll(/[_.-]/g), ({ index }) => each.slice(0, index + 1)))
      : [];
    const near = stem && nearWords(stem, stems).find((each) => !isOtherVerb(stem, each));
    return near ? did(`${near}*`) : undefined;
  }
  const near =
    nearWords(name, names).find((each) => !isOtherVerb(name, each)) ??
    names.find((each) => withoutPrefix(each) === name);
  return near === undefined ? undefined : did(near);
}

function* namesIn({ rules, notifications }: Policy): Generator<Named> {
  for (const { operations, condition } of rules) {
    yield* operations;
    for (const term of nodesOf(condition, 'history')) yield* term.operations;
  }
  for (const { operations = [] } of notifications) yield* operations;
}

/** The names that match no known operation, and nearly match one. A name unlike any may be of a call yet to come. */
export function* misspeltOperations(policy: Policy, known: KnownOperations): Generator<Warning> {
  let budget = MOST_COMPARISONS;
  for (const named of namesIn(policy)) {
    if (known.byName.has(named.name)) continue;
    if ((budget -= 10 * known.byName.size) < 0) return;
    if (named.name.includes('*') && [...known.byName.keys()].some((name) => covers([named], name))) continue;
    const found = meantBy(named.name, known);
    if (!found) continue;
    const message = `No service offers ${shown(named.name)}, and no recorded call has it, so it matches nothing.`;
    yield problemAt(named, message, found.help, found.meant && spellPattern(found.meant));
  }
}
