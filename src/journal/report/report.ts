import { counted } from '../../core/call/wording';
import type { Companions } from '../../core/journal/source';
import type { CheckResult } from '../findings/result';
import { headline } from '../findings/sentences';
import { spellPlace } from '../search/place';
import { bytesOf } from '../../policy/replay/reader';
import type { Reader, ReplaySource } from '../../policy/replay/replay';
import { textsFor } from '../../policy/replay/policy-texts';
import { decideAgain, type DecidedAgain } from './decide-again';
import { Figures } from './figures';
import { listedVersions, policyVersions, type ReportedVersion } from './policy-versions';
import type { ReportRequest } from './request';

/** All that the page says. */
export interface Report {
  figures: Figures;
  /** Of the whole journal, since a fault outside the period can hide a rewrite inside it. */
  check: CheckResult;
  chain: Companions['chain'];
  decidedAgain: DecidedAgain[];
  versions: ReportedVersion[];
}

/** Reads the journal once, and once more for each policy that decided one of the report's calls. */
export async function gatherReport(
  source: ReplaySource & Companions,
  checking: CheckResult | Promise<CheckResult>,
  request: ReportRequest,
  { progress, readers }: { progress?: (chunksRead: number, passes: number) => void; readers?: Reader[] } = {},
): Promise<Report> {
  const figures = new Figures(request);
  let [read, passes] = [0, 2];
  const step = () => progress?.(++read, passes);
  for await (const lines of source.parts()) {
    figures.addChunk(await bytesOf(lines));
    step();
  }
  passes = 1 + [...figures.policies.values()].filter(({ lines }) => lines.size > 0).length;
  const texts = await textsFor('', source.policies);
  const decidedAgain = await decideAgain(figures, source, texts, { progress: step, readers });
  const check = await checking;
  const versions = policyVersions(figures, listedVersions(source, check), texts);
  return { figures, check, chain: source.chain, decidedAgain, versions };
}

/** How many calls their own policies decide the same, otherwise, or in a way that cannot be told. */
export function replayCounts({ decidedAgain }: Pick<Report, 'decidedAgain'>) {
  const counts = { same: 0, different: 0, undetermined: 0, reread: 0 };
  for (const { byReason } of decidedAgain)
    for (const { result, records } of byReason.values()) counts[result] += records.count;
  return counts;
}

/** What the report covers, for whoever made it. A misspelt agent or argument would otherwise pass for a quiet one. */
export function reportSentence({ figures: { calls, byAgent, amounts } }: Report): string {
  const idle = [...byAgent].filter(([, each]) => each.enforced + each.imported + each.undated === 0);
  return [
    `The report covers ${counted(calls, 'call')}.`,
    ...idle.map(([agent]) => `None is by “${agent}”.`),
    ...amounts.filter(({ rows }) => rows.size === 0).map(({ place }) => `None has a number at ${spellPlace(place)}.`),
  ].join(' ');
}

/** What the report found wrong, a sentence each. */
export function reportFaults(report: Report): string[] {
  const { different } = replayCounts(report);
  return [
    ...(report.check.passed ? [] : [`The check did not confirm the journal. ${headline(report.check)}`]),
    ...(different > 0 ? [`${counted(different, 'call is', 'calls are')} decided otherwise than recorded.`] : []),
  ];
}
