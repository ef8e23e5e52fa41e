import { ensure } from '../../core/policy/once';
import { covers } from '../../core/policy/operations';
import type { Policy, Rule } from '../../core/policy/policy';
import { type Problem, problemAt } from '../../core/syntax/diagnostic';
import { implies, triggerOf } from './implication';

/** Every rule is held against those before it, so a huge policy is searched only so far. */
const MOST_STEPS = 2_000_000;
const MOST_SECTIONS = 1000;

const lineList = new Intl.ListFormat('en-GB');

/** The sections whose agents all have an earlier one. */
export function* unreachableSections({ sections }: Policy): Generator<Problem> {
  for (const [index, section] of sections.slice(0, MOST_SECTIONS).entries()) {
    const takers = section.agents.map(({ name }) =>
      sections.slice(0, index).find(({ agents }) => covers(agents, name)),
    );
    const [first] = takers;
    if (!first || takers.includes(undefined)) continue;
    const message = 'This section never applies: an agent meets only the first section that names it.';
    yield problemAt(
      section,
      message,
      `Move it above line ${first.line}, or join the two. Either may let more calls through.`,
    );
  }
}

/** The rules that never apply, because an earlier rule applies to every call that they would. */
export function* unreachableRules({ rules }: Policy): Generator<Problem> {
  const budget = { steps: MOST_STEPS };
  const byName = new Map<string, Rule[]>();
  const withWildcard: Rule[] = [];

  for (const rule of rules) {
    const isBefore = (earlier: Rule) =>
      (earlier.section ?? rule.section) === rule.section && implies(triggerOf(rule), triggerOf(earlier), budget);
    // Read as a name, a pattern's `*` fits only a wildcard, so this also finds the patterns that hold all of another.
    const takers = rule.operations.map(
      ({ name }) =>
        byName.get(name)?.find(isBefore) ??
        withWildcard.find((earlier) => budget.steps-- > 0 && covers(earlier.operations, name) && isBefore(earlier)),
    );
    if (takers.every((taker) => taker !== undefined)) {
      const lines = [...new Set(takers.map(({ line }) => line))].sort((a, b) => a - b).map(String);
      const who = lines.length === 1 ? `line ${lines.join('')} decides` : `lines ${lineList.format(lines)} decide`;
      const loosens = takers.some(
        ({ effect }) => effect !== rule.effect && (effect === 'block' || rule.effect === 'allow'),
      );
      const help = takers.every(({ effect }) => effect === rule.effect)
        ? `Remove it, or move it above line ${lines[0] ?? ''}.`
        : `Rules are tried from the top: move it above line ${lines[0] ?? ''}.${loosens ? ' That lets more calls through.' : ''}`;
      yield problemAt(rule, `This rule never applies: ${who} every call that it would.`, help);
      continue;
    }
    if (budget.steps <= 0) return;
    if (rule.operations.some(({ name }) => name.includes('*'))) withWildcard.push(rule);
    else for (const { name } of rule.operations) ensure(byName, name, () => []).push(rule);
  }
}
