// Gives a new agent a section of its own in the user's policy, and changes no other agent's decisions.
import type { Policy, Section } from '../../core/policy/policy';
import { sectionFor } from '../../core/policy/sections';
import { statementsOf } from '../../core/syntax/statements';

/** The section that this agent's calls meet, unless that is one for every agent. */
export function sectionNaming(policy: Policy, agent: string) {
  const section = sectionFor(policy, agent);
  return section?.agents.some(({ name }) => name === '*') ? undefined : section;
}

/** Each statement, with its first word as `kind`. The comments and blank lines `above` it begin at `start`. */
export function paragraphsOf(text: string) {
  return statementsOf(text).map(({ from, to }, index, all) => {
    const [start, statement] = [all[index - 1]?.to ?? 0, text.slice(from, to)];
    const [, indent = '', word = ''] = /^\ufeff?(\s*)(\w*)/.exec(statement) ?? [];
    return { kind: word.toLowerCase(), indent, start, above: text.slice(start, from), statement };
  });
}

/** A whole policy as a section's body. Its name goes, and so do its tests, which name no agent. */
export function rulesOf(text: string): string {
  const kept = paragraphsOf(text).filter(({ kind }) => kind !== 'policy' && kind !== 'expect');
  return kept
    .map(({ above, statement }) => above + statement)
    .join('')
    .trim();
}

/** The new section comes before any other. Rules outside a section meet every call, so they get `for *` if none has one. */
export function withSection(text: string, agents: string[], rules: string): string {
  const paragraphs = paragraphsOf(text);
  const firstSection = paragraphs.find(({ kind }) => kind === 'for');
  const next = firstSection ?? paragraphs.find(({ kind }) => ['default', 'allow', 'ask', 'block'].includes(kind));
  const section = `for ${agents.map((agent) => JSON.stringify(agent)).join(', ')}\n${rules}\n`;
  const others = next && !firstSection ? '\n# Every other agent. Put new sections above this one.\nfor *\n' : '';
  const at = next?.start ?? text.length;
  // A line that is indented further than the one before would continue it.
  const added = `${section}${others}`.replace(/^(?=.)/gm, (next ?? paragraphs.at(-1))?.indent ?? '');
  const [before, after] = [text.slice(0, at).trimEnd(), text.slice(at).replace(/^\ufeff?(?:[ \t]*\r?\n)*/, '')];
  return `${before && `${before}\n\n`}${added}${firstSection ? '\n' : ''}${after}`;
}

/** The text with a line added under a section's `for` line, and indented as that is. */
export function withLineIn(text: string, { from, to }: Section, line: string): string {
  const indent = /[ \t]*$/.exec(text.slice(text.lastIndexOf('\n', from) + 1, from))?.[0] ?? '';
  const end = to + text.slice(to).search(/[\r\n]|$/);
  return `${text.slice(0, end)}\n${indent}${line}${text.slice(end)}`;
}
