import { type Masking, NO_MASKING, type Path } from '../../core/call/path';
import { counted } from '../../core/call/wording';
import { sumOf } from '../sum';
import { spellName, spellPath } from '../warnings/spell-path';
import { codingRules } from './coding-rules';
import type { Evidence } from './evidence';
import { readRules, writeRules } from './service-rules';
import type { OperationEvidence, Work } from './work';
import { commas, Writer } from './writer';

/** With `agent`, it is that agent's section. */
function rulesFor({ operations, commands }: Work, masked: Path[], agent?: string): string {
  const seen = [...operations.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  const ofKind = (...kinds: OperationEvidence['kind'][]) => seen.filter(({ kind }) => kinds.includes(kind));
  const isMasked = (name: string) => masked.some((path) => String(path.at(-1)).toLowerCase() === name.toLowerCase());
  const out = new Writer(agent);
  readRules(out, ofKind('read'));
  codingRules(out, ofKind('shell', 'file-reader', 'file-writer'), commands);
  writeRules(out, ofKind('write'), isMasked);
  return out.text();
}

/** How many questions the draft would have raised in the journal, scaled to 100 runs or, if most calls have none, 100 calls. */
export function questionsPerHundred({ together, runs, calls }: Evidence): { questions: number; per: 'runs' | 'calls' } {
  const operations = [...together.operations.values()];
  const asked = sumOf(operations, (each) => each.questions + (each.hosts?.size === 0 ? each.calls : 0));
  const all = calls.learned + calls.failed + calls.unnamed;
  const per = 2 * calls.withoutRun > all ? 'calls' : 'runs';
  return { questions: Math.round((100 * asked) / (per === 'runs' ? runs.count : all)), per };
}

function heading(evidence: Evidence, masked: Path[], unmasked: Path[]): string {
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
  const out = new Writer();
  out.paragraph();
  out.comment(sentences.filter(Boolean).join(' '));
  out.comment('Seen is not safe: this says what was done, not what should be. Read every line before you save.');
  out.comment(`As it stands, 100 ${per} would raise about ${counted(questions, 'question')}.`);
  out.statement('policy drafted');
  out.statement('default block');
  out.paragraph();
  if (masked.length > 0) {
    out.comment('Personal data, going by its names. Later records will not hold it.');
    out.statement('mask', commas([...new Set(masked.map(spellPath))].sort()));
  }
  if (unmasked.length > 0) out.statement('unmask', commas(unmasked.map(spellPath)));
  return out.text();
}

/** A policy for what was seen. It keeps the masking in force, so that saving it reveals nothing. Undefined if no call succeeded. */
export function draftPolicy(evidence: Evidence, kept: Masking = NO_MASKING): string | undefined {
  if (evidence.calls.learned === 0) return undefined;
  const agents = [...(evidence.byAgent ?? [])];
  const masked = [...kept.mask, ...evidence.personal.paths.values()];
  const sections =
    agents.length > 1
      ? agents.map(([name, work]) => rulesFor(work, masked, name))
      : [rulesFor(evidence.together, masked)];
  return [heading(evidence, masked, kept.unmask), ...sections].join('\n');
}
