// Gives a new agent a section of its own in the user's policy, and changes no other agent's decisions.
import type { Policy, Section } from '../../../core/policy/policy';
import { rulesFor, sectionFor } from '../../../core/policy/sections';
import { statementsOf } from '../../../core/syntax/statements';
import { SHOP_POLICY } from '../../../connections/shop/policy';

const SAMPLE_NAME = /^policy (.*)/.exec(SHOP_POLICY)?.[1];
const SAMPLE_LINES = new Set(SHOP_POLICY.split('\n'));
const SAMPLE_AGENTS = ['shop', 'shop-lead'];

/** The section that this agent's calls meet, unless that is one for every agent. */
export function sectionNaming(policy: Policy, agent: string) {
  const section = sectionFor(policy, agent);
  return section?.agents.some(({ name }) => name === '*') ? undefined : section;
}

/** Whether rules that were written for the sample shop would decide this agent's calls. */
export function meetsSample(policy: Policy, agent: string): boolean {
  const { rules } = rulesFor(policy, agent);
  const isSample =
    policy.name === SAMPLE_NAME || (rules.length > 0 && rules.every(({ text }) => SAMPLE_LINES.has(text)));
  return isSample && !SAMPLE_AGENTS.includes(agent) && !sectionNaming(policy, agent);
}

/** A policy that has gained the user's own agent is no longer the sample's, so it loses the sample's name. */
export function withOwnName(text: string): string {
  return text.replace(new RegExp(`^([ \\t]*policy +)${SAMPLE_NAME ?? ''}(?=\\s|$)`, 'm'), '$1my-agents');
}

/** Each statement's first word, and its text together with the comments and blank lines above it. */
function paragraphsOf(text: string) {
  return statementsOf(text).map(({ from, to }, index, all) => {
    const statement = text.slice(from, to);
    const [, indent = '', word = ''] = /^\ufeff?(\s*)(\w*)/.exec(statement) ?? [];
    const above = all[index - 1]?.to ?? 0;
    return { word: word.toLowerCase(), indent, above, text: text.slice(above, to) };
  });
}

/** A whole policy as a section's body. Its name goes, and so do its tests, which name no agent. */
export function rulesOf(text: string): string {
  const kept = paragraphsOf(text).filter(({ word }) => word !== 'policy' && word !== 'expect');
  return kept
    .map((paragraph) => paragraph.text)
    .join('')
    .trim();
}

/** The new section comes before any other. Rules outside a section meet every call, so they get `for *` if none has one. */
export function withSection(text: string, agents: string[], rules: string): string {
  const paragraphs = paragraphsOf(text);
  const firstSection = paragraphs.find(({ word }) => word === 'for');
  const next = firstSection ?? paragraphs.find(({ word }) => ['default', 'allow', 'ask', 'block'].includes(word));
  const section = `for ${agents.map((agent) => JSON.stringify(agent)).join(', ')}\n${rules}\n`;
  const others = next && !firstSection ? '\n# Every other agent. Put new sections above this one.\nfor *\n' : '';
  const at = next?.above ?? text.length;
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
