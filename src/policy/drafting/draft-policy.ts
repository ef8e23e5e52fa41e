import { type Masking, NO_MASKING, type Path } from '../../core/call/path';
import { counted } from '../../core/call/wording';
import { spellName, spellPath } from '../warnings/spell-path';
import { codingRules } from './coding-rules';
import type { Evidence } from './evidence';
import { commas, comment, type Paragraph, statement } from './lines';
import { readRules, writeRules } from './service-rules';
import type { OperationEvidence, Work } from './work';

/** With `agent`, they are that agent's section. */
function paragraphsFor({ operations, commands }: Work, masked: Path[], agent?: string): string[][] {
  const seen = [...operations.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  const ofKind = (...kinds: OperationEvidence['kind'][]) => seen.filter(({ kind }) => kinds.includes(kind));
  const paragraphs: Paragraph[] = [
    readRules(ofKind('read')),
    ...codingRules(ofKind('shell', 'file-reader', 'file-writer'), commands),
    ...writeRules(ofKind('write'), (name) =>
      masked.some((path) => String(path.at(-1)).toLowerCase() === name.toLowerCase()),
    ),
  ];
  const by = agent === undefined ? [] : [`by ${spellName(agent)}`];
  const tests = paragraphs
    .flatMap((paragraph) => paragraph.tests)
    .flatMap(({ effect, operation, rest }) => statement(`expect ${effect} ${spellName(operation)}`, by, rest));
  return [agent === undefined ? [] : [`for ${spellName(agent)}`], ...paragraphs.map(({ lines }) => lines), tests];
}

/** How many questions the draft would have raised in the journal, scaled to 100 runs or, if most calls have none, 100 calls. */
export function questionsPerHundred({ together, runs, calls }: Evidence): { questions: number; per: 'runs' | 'calls' } {
  const operations = [...together.operations.values()];
  const asked = operations.reduce((sum, each) => sum + each.questions + (each.hosts?.size === 0 ? each.calls : 0), 0);
  const all = calls.learned + calls.failed + calls.unnamed;
  const per = 2 * calls.withoutRun > all ? 'calls' : 'runs';
  return { questions: Math.round((100 * asked) / (per === 'runs' ? runs.count : all)), per };
}

function heading(evidence: Evidence): string[] {
  const { byAgent, runs, calls } = evidence;
  const { questions, per } = questionsPerHundred(evidence);
  const names = [...(byAgent?.keys() ?? [])];
  const who = names.length === 1 ? spellName(names.join()) : byAgent ? counted(names.length, 'agent') : 'many agents';
  const sentences = [
    `Drafted from ${counted(calls.learned, 'call')} by ${who}${runs.count > 0 ? ` in ${counted(runs.count, 'run')}` : ''}.`,
    names.length > 1 ? 'An agent that no "for" names is blocked, so check the names.' : 'Its rules hold for any agent.',
    calls.failed > 0 && `Nothing was learned from ${counted(calls.failed, 'call')} that did not succeed.`,
    calls.unnamed > 0 &&
      `${counted(calls.unnamed, 'call')} had too many or too odd names for a draft, and will be blocked.`,
  ];
  return [
    ...comment(sentences.filter(Boolean).join(' ')),
    '# Seen is not safe: this says what was done, not what should be. Read every line before you save.',
    `# As it stands, 100 ${per} would raise about ${counted(questions, 'question')}.`,
    'policy drafted',
    'default block',
  ];
}

function maskLines({ personal }: Evidence, kept: Masking): string[] {
  const masked = [...new Set([...kept.mask, ...personal.paths.values()].map(spellPath))].sort();
  return [
    ...(masked.length > 0
      ? [
          ...comment('Personal data, going by its names. Later records will not hold it.'),
          ...statement('mask', commas(masked)),
        ]
      : []),
    ...(kept.unmask.length > 0 ? statement('unmask', commas(kept.unmask.map(spellPath))) : []),
  ];
}

/** A policy for what was seen. It keeps the masking in force, so that saving it reveals nothing. Undefined if no call succeeded. */
export function draftPolicy(evidence: Evidence, kept: Masking = NO_MASKING): string | undefined {
  if (evidence.calls.learned === 0) return undefined;
  const agents = [...(evidence.byAgent ?? [])];
  const masked = [...kept.mask, ...evidence.personal.paths.values()];
  const paragraphs = [
    heading(evidence),
    maskLines(evidence, kept),
    ...(agents.length > 1
      ? agents.flatMap(([name, work]) => paragraphsFor(work, masked, name))
      : paragraphsFor(evidence.together, masked)),
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}
