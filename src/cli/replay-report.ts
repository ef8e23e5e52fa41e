import { setImmediate } from 'node:timers/promises';
import { type Remote, transfer } from 'comlink';
import type { Policy } from '../core/policy/policy';
import { type Filter, parseFilter } from '../journal/search/filter';
import { FilterHints } from '../journal/search/hints';
import { JournalSurvey, seenInLines } from '../journal/search/seen-arguments';
import type { Summary } from '../journal/search/summary';
import { formatDiagnostic } from '../core/syntax/diagnostic';
import { compareReplays } from '../policy/replay/compare';
import { matchingLines, narrowReport } from '../journal/replay-filter';
import { listedCalls } from '../policy/replay/listed-calls';
import { bytesOf } from '../policy/replay/reader';
import { type Reader, replay, type ReplaySource } from '../policy/replay/replay';
import { type Group, isUnchanged, type ReplayedCall } from '../policy/replay/report';
import { changeText, replaySentence, sideLine, timelessSentence } from '../policy/replay/sentences';
import { needsLines, type SeenJournal } from '../policy/warnings/seen-arguments';
import { warningsFor } from '../policy/warnings/warnings';
import { type Folder, inParts } from './folder';
import { Exit, Misuse, say, warn } from './output';
import { readPolicyFile } from './policy-file';
import type { ReplayFlags } from './replay';
import { SummarizingReader } from './replay-reader';

type Others = Remote<SummarizingReader>[];

export async function printReplay(
  folder: Folder,
  policyFile: string,
  { against, only }: ReplayFlags,
  others: Others,
): Promise<void> {
  const filter = only === undefined ? undefined : readFilter(only);
  const policy = await readPolicyFile(policyFile, "Give --policy a policy's file.");
  const baseline = against === undefined ? undefined : await readPolicyFile(against, "Give --against a policy's file.");
  if (!policy || (against !== undefined && !baseline)) return;

  const source = inParts(folder);
  const { report: recorded, summaries } = await replayWith(others, policy, source);
  let report = baseline
    ? compareReplays(policy, recorded, (await replayWith(others, baseline, source)).report)
    : recorded;
  if (filter) report = narrowReport(report, await matchesOf(filter, new FilterHints(only ?? ''), source, summaries));

  const warnings = warningsFor(policy, await survey(summaries, needsLines(policy.text) ? source : undefined));
  warn(...warnings.map((warning) => `warning: ${policyFile}: ${formatDiagnostic(warning)}`));

  if (!isUnchanged(report)) process.exitCode = Exit.no;
  await say([replaySentence(report)]);
  if (against !== undefined) await say([`Compared with ${against}, not with what was recorded.`]);
  if (report.timeless > 0) warn(timelessSentence(report));
  for await (const calls of listedCalls(source, report))
    await say(calls.flatMap((call) => describe(call, report.groups)));
}

/** Replays in this thread and the others, and also gives each part's summary. */
async function replayWith(others: Others, policy: Policy, source: ReplaySource) {
  const summaries: Summary[] = [];
  const readers = [...others, new SummarizingReader()].map((reader): Reader => ({
    begin: (text, texts) => reader.begin(text, texts),
    finish: (part, answers) => reader.finish(part, answers),
    async scan(part, lines) {
      const bytes = await bytesOf(lines);
      // This thread hears from the others before it reads a part of its own.
      if (reader instanceof SummarizingReader) await setImmediate();
      const scan = await reader.scan(part, transfer(bytes, [bytes.buffer]));
      summaries[part] = scan.summary;
      return scan;
    },
  }));
  return { report: await replay(policy, source, { readers }), summaries };
}

/** With a source, it also reads a sample of the lines. */
async function survey(summaries: Summary[], source?: ReplaySource): Promise<SeenJournal> {
  const journal = new JournalSurvey();
  const samples = summaries.map((summary) => ({ summary, rows: journal.addSummary(summary) }));
  for await (const lines of source?.parts() ?? []) {
    const sample = samples.shift();
    if (sample?.rows.length) journal.addLines(seenInLines(await bytesOf(lines), sample.summary, sample.rows));
  }
  return journal.seen;
}

function readFilter(text: string): Filter {
  const { filter, problems } = parseFilter(text, Date.now());
  if (problems[0]) throw new Misuse(`--only: ${problems[0].message}`);
  return filter;
}

async function matchesOf(filter: Filter, hints: FilterHints, source: ReplaySource, summaries: Summary[]) {
  const matches: Uint32Array[] = [];
  for await (const lines of source.parts()) matches.push(matchingLines(await bytesOf(lines), filter));
  if (hints.needsSummaries) for (const summary of summaries) hints.add(summary);
  const found = matches.reduce((sum, { length }) => sum + length, 0);
  const seen = hints.needsLines ? await survey(summaries, source) : undefined;
  for (const { message } of hints.result(found, seen)) warn(`--only: ${message}`);
  return matches;
}

/** Calls that get the same decision by another rule are only counted. */
function describe({ seq, group: place, action, before, after }: ReplayedCall, groups: Group[]): string[] {
  const group = place === undefined ? undefined : groups[place];
  if (!group || group.kind === 'other-rule') return [];
  return [
    `#${seq}  ${changeText(group)}  ${action.agent}  ${action.service}/${action.operation}`,
    `  was: ${sideLine(before)}`,
    `  now: ${sideLine(after)}`,
  ];
}
