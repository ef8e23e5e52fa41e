// A rule that is typed at the end of a policy falls into its last section, whoever it was meant for.
import { covers } from '../../core/policy/operations';
import type { Policy, Rule, Section } from '../../core/policy/policy';
import { sectionFor } from '../../core/policy/sections';
import { type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import type { KnownOperations } from './setup';

const lineStart = (text: string, at: number) => Math.max(text.lastIndexOf('\n', at), text.lastIndexOf('\r', at)) + 1;
const lineEnd = (text: string, at: number) => at + (/^[^\r\n]*(?:\r\n?|\n)?/.exec(text.slice(at))?.[0].length ?? 0);

/** The earlier sections whose agents the rule was probably meant for as well. */
function missedBy(rule: Rule, policy: Policy, known: KnownOperations, isAfterTests: boolean): Section[] {
  const [earlier, last] = [policy.sections.slice(0, -1), policy.sections.at(-1)];
  const isForAll = last?.agents.some(({ name }) => name === '*');
  const callers = known.recordedOf(rule.operations).flatMap(({ agents = [] }) => [...agents]);
  const met = new Set(callers.map((agent) => sectionFor(policy, agent)));
  const calling = earlier.filter((section) => met.has(section));
  if (isAfterTests) return calling.length > 0 ? calling : isForAll && !met.has(last) ? earlier : [];
  // Among the section's other rules it is in its place, unless only others make such calls and have no rule for them.
  if (met.has(last) || rule.operations.some(({ name }) => name === '*')) return [];
  const namesThem = ({ operations }: Rule) =>
    operations.some(({ name }) => name !== '*' && covers(rule.operations, name));
  return calling.filter(
    (section) => !policy.rules.some((each) => each.section === earlier.indexOf(section) && namesThem(each)),
  );
}

export function* rulesInTheLastSection(policy: Policy, known: KnownOperations): Generator<Problem> {
  const { text, sections, rules, expectations } = policy;
  const [first, last] = [sections[0], sections.at(-1)];
  if (!first || !last || first === last) return;
  const testsEnd = expectations.at(-1)?.to ?? 0;
  for (const rule of rules.filter(({ from }) => from > Math.max(last.to, testsEnd))) {
    const missed = missedBy(rule, policy, known, testsEnd > last.to);
    const [nearest] = missed;
    if (!nearest) continue;
    const agents = missed.flatMap((section) => section.agents.map(({ name }) => shown(name)));
    const who = `${agents.slice(0, 3).join(', ')}${agents.length > 3 ? '…' : ''}`;
    // Above the sections a `block` can only stop more calls, where another effect could undo any section's rules.
    const isForAll = rule.effect === 'block';
    const to = isForAll ? lineStart(text, first.from) : lineEnd(text, nearest.to);
    const [start, end] = [lineStart(text, rule.from), lineEnd(text, rule.to)];
    const insert = `${text.slice(start, end).trimEnd()}\n${text.slice(to, start)}`;
    const [help, name] = isForAll
      ? [`Above line ${first.line} it applies to every agent.`, 'Apply it to every agent']
      : [`Move it under line ${nearest.line}, which may let more calls through.`, `Move it under ${nearest.text}`];
    const message = `This rule is under ${shown(last.text)}, so it does not apply to ${who}: an agent meets only the first section that names it.`;
    yield problemAt(rule, message, help, { from: to, to: end, name, insert });
  }
}
