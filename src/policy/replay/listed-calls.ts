import { lineAt } from '../../core/journal/lines';
import { parseOrThrow } from '../../core/syntax/parse';
import { CallDecider, recallFrom } from './call-decider';
import { differing } from './listing';
import { bytesOf, type Lines, replayable } from './reader';
import { explainToday } from './rereading';
import type { ReplaySource } from './replay';
import { type DecisionSummary, ENTRY_SIZE, type Listing, type ReplayedCall, type ReplayReport } from './report';
import { textsFor } from './policy-texts';

/** As much of a report as is needed to explain its decisions. */
export type Outline = Pick<ReplayReport, 'policy' | 'baseline' | 'buckets' | 'groups'>;

function absentFrom({ effect, doubt }: DecisionSummary) {
  return effect || !doubt ? undefined : { reason: doubt.reason, needs: doubt.needs };
}

/** Reads the calls that a report lists, and explains each of their two decisions. */
export class CallDetails {
  private readonly decider: CallDecider;
  private readonly baseline?: CallDecider;

  /** `texts` holds the policies that made the records, by hash. */
  constructor(
    readonly report: Outline,
    texts: Map<string, string>,
  ) {
    const deciderOf = ({ hash, text }: Outline['policy']) =>
      new CallDecider(parseOrThrow(text), new Map(texts).set(hash, text));
    this.decider = deciderOf(report.policy);
    this.baseline = report.baseline && deciderOf(report.baseline);
  }

  async of(lines: Lines, { entries, answers, baselineAnswers }: Listing): Promise<ReplayedCall[]> {
    const bytes = await bytesOf(lines);
    return Array.from({ length: entries.length / ENTRY_SIZE }, (_, index) => {
      const [line = 0, number = 0, start = 0, baselineStart = 0] = entries.subarray(ENTRY_SIZE * index);
      const bucket = this.report.buckets[number];
      const record = replayable(lineAt(bytes, line).text);
      const recorded = bucket?.stage === 'approval' ? record?.person?.decision : record?.decision;
      if (!bucket || !record || !recorded)
        throw new Error('The journal has changed since it was replayed. Replay it again.');

      const { stage, group, changedArguments } = bucket;
      const args = (changedArguments ? record.person?.arguments : undefined) ?? record.action.arguments;
      const action = { ...record.action, arguments: args };
      const call = { group, seq: record.seq, time: action.time ?? record.time, action, changedArguments };
      if (stage === 'unread') return { ...call, before: recorded, after: recorded };
      const subject = this.decider.caseOf(record, recorded);
      const recall = recallFrom(answers, start, subject);
      let before: ReplayedCall['before'] = recorded;
      if (this.baseline && baselineAnswers) {
        const other = this.baseline.caseOf(record, recorded);
        before =
          absentFrom(bucket.before) ??
          this.baseline.explain(other, recallFrom(baselineAnswers, baselineStart, other), recorded);
      } else if (bucket.recorded && bucket.cause?.kind !== 'reread')
        before = explainToday(this.decider, subject, recall, recorded);
      return { ...call, before, after: absentFrom(bucket.after) ?? this.decider.explain(subject, recall, recorded) };
    });
  }
}

/** Every call that differs, in the journal's order, a chunk at a time. */
export async function* listedCalls(source: ReplaySource, report: ReplayReport): AsyncGenerator<ReplayedCall[]> {
  if (report.groups.length === 0) return;
  const details = new CallDetails(report, await textsFor(report.policy.text, source.policies));
  const listings = differing(report);
  let chunk = 0;
  for await (const lines of source.parts()) {
    const listing = listings.get(chunk++);
    if (listing) yield await details.of(lines, listing);
  }
}
