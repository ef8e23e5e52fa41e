import { lineAt } from '../../core/journal/lines';
import { parseOrThrow } from '../../core/syntax/parse';
import { differing } from './listing';
import { bytesOf, ChunkReader, type Lines, replayable } from './reader';
import type { ReplaySource } from './replay';
import {
  type MissingValue,
  ENTRY_SIZE,
  type Listing,
  type ReplayedCall,
  type ReplayReport,
  type DecisionSummary,
} from './report';
import { textsFor } from './policy-texts';

/** As much of a report as is needed to explain its decisions. */
export type Outline = Pick<ReplayReport, 'policy' | 'baseline' | 'buckets'>;

function absentFrom({ effect, doubt }: DecisionSummary): MissingValue | undefined {
  return effect || !doubt ? undefined : { reason: doubt.reason, needs: doubt.needs };
}

/** Reads the calls that a report lists, and explains each of their two decisions. */
export class CallDetails {
  private readonly reader: ChunkReader;
  private readonly baselineReader?: ChunkReader;

  /** `texts` holds the policies that made the records, by hash. */
  constructor(
    private readonly report: Outline,
    texts: Map<string, string>,
  ) {
    const readerOf = ({ hash, text }: Outline['policy']) =>
      new ChunkReader(parseOrThrow(text), new Map(texts).set(hash, text));
    this.reader = readerOf(report.policy);
    this.baselineReader = report.baseline && readerOf(report.baseline);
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
      const before =
        this.baselineReader && baselineAnswers
          ? (absentFrom(bucket.before) ??
            this.baselineReader.explain(record, recorded, { answers: baselineAnswers, start: baselineStart }))
          : bucket.recorded && bucket.cause?.kind !== 'reread'
            ? this.reader.explainToday(record, recorded, { answers, start })
            : recorded;
      const after = absentFrom(bucket.after) ?? this.reader.explain(record, recorded, { answers, start });
      return { ...call, before, after };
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
