import { counted } from '../../core/call/wording';
import { callsInOutage, type JournalRecord } from '../../core/journal/record';
import { localTime } from './local-time';
import { RecordNumbers, spellSpans } from './record-numbers';

/** Blocked calls that are further apart than this are told as two outages. */
const APART_MS = 60 * 60_000;
const MOST_LISTED = 20;

interface Outage {
  from: number;
  to: number;
  calls: number;
  /** Those that are known only by a note, and those that were only counted. */
  noted: number;
  unrecorded: number;
  records: RecordNumbers;
}

/** The times in which calls were blocked because no tab answered. */
export class Outages {
  private readonly all: Outage[] = [];

  add(record: JournalRecord, time: number): void {
    const calls = callsInOutage(record);
    if (calls === 0) return;
    let outage = this.all.findLast(({ from, to }) => time >= from - APART_MS && time <= to + APART_MS);
    if (!outage)
      this.all.push(
        (outage = { from: time, to: time, calls: 0, noted: 0, unrecorded: 0, records: new RecordNumbers() }),
      );
    outage.from = Math.min(outage.from, time);
    outage.to = Math.max(outage.to, time);
    outage.calls += calls;
    if (record.outcome.outage === 'note') outage.noted++;
    if (record.outcome.outage === 'count') outage.unrecorded += calls;
    outage.records.add(record.seq);
  }

  sentences(): string[] {
    const rest = this.all.slice(MOST_LISTED);
    const more = rest.reduce((sum, { calls }) => sum + calls, 0);
    return [
      ...this.all.slice(0, MOST_LISTED).map(sentenceOf),
      ...(more > 0
        ? [`In ${counted(rest.length, 'more outage')}, ${counted(more, 'call was', 'calls were')} blocked.`]
        : []),
    ];
  }
}

function sentenceOf({ from, to, calls, noted, unrecorded, records }: Outage): string {
  const [first, last] = [localTime(from), localTime(to)];
  return [
    `Outage ${first === last ? `at ${first}` : `from ${first} to ${last}`}: no tab answered, and ${counted(calls, 'call was', 'calls were')} blocked (${spellSpans(records.spans)}).`,
    noted > 0 && `${counted(noted, 'is', 'are')} known only by a note, without arguments.`,
    unrecorded > 0 && `${counted(unrecorded, 'was', 'were')} only counted, and may be of any agent.`,
  ]
    .filter(Boolean)
    .join(' ');
}
