import { type Decision, EFFECTS } from '../../core/call/decision';
import { isObject } from '../../core/call/json';
import { lineAt, linesIn, parseRecord } from '../../core/journal/lines';
import { askedAction, type JournalRecord, lastDecision } from '../../core/journal/record';
import { pastCall } from '../../core/policy/history/calls';
import { entriesOf, type Entry, filedUnder } from '../../core/policy/history/entries';
import { keyOf, millisecondsOf } from '../../core/policy/history/keys';
import { orderOf, requestEntriesOf } from '../../core/policy/history/requests';
import { soughtValues } from './sought-values';
import { Tickets, type TicketSpan } from '../../core/policy/history/tickets';
import type { Policy } from '../../core/policy/policy';
import { type Overview, OverviewNotes } from './chunk-overview';
import { Rereader } from './rereading';
import { shapeOf } from './rule-plan';
import { RuleMatcher } from './rule-matcher';
import { type Answers, type PackedKeys, packKeys, type Question } from './history-queries';
import { type RecordedDecision, type HistoryAnswers, CallDecider } from './call-decider';
import { type ChunkResult, Tally } from './tally';

/** A run of whole lines. */
export type Lines = Blob | Uint8Array;

/** Some lines of a part that was read before. */
export interface Selection {
  /** Where each begins, in the journal's order. */
  lines: Uint32Array;
  /** Where the history of each starts in the part's answers, or -1 if it is only read for what it adds to history. */
  starts: Int32Array;
  /** The indexes of the only terms that history is told and asked about. */
  terms: number[];
}

/** Some lines, or all of them with an overview. */
export type WantedLines = Selection | 'overview';

/** What one part adds to history, and what it needs to know of it. */
export interface HistoryScan {
  tickets: TicketSpan[];
  entries: PackedKeys;
  questions: PackedKeys;
  overview?: Overview;
}

interface Call {
  first: RecordedDecision;
  /** After an approval. */
  second?: RecordedDecision;
  /** The places of the two in the tally. */
  place: number;
  secondPlace: number;
  changedArguments: boolean;
  /** Its first question. Those of its second decision follow those of its first. */
  start: number;
}

const NEEDS_HISTORY = new Error('History has not been worked out yet.');
const NOT_YET_ANSWERED: HistoryAnswers = {
  get answers(): never {
    throw NEEDS_HISTORY;
  },
  start: 0,
};

export async function bytesOf(lines: Lines): Promise<Uint8Array> {
  return lines instanceof Uint8Array ? lines : new Uint8Array(await lines.arrayBuffer());
}

function isDecision(value: unknown): boolean {
  if (!isObject(value) || !(EFFECTS as unknown[]).includes(value.effect) || typeof value.seen !== 'number')
    return false;
  if (value.time !== undefined && typeof value.time !== 'string') return false;
  return (
    value.rule === undefined ||
    (isObject(value.rule) && typeof value.rule.text === 'string' && typeof value.rule.line === 'number')
  );
}

const isListOf = (value: unknown, fits: (item: unknown) => boolean) =>
  value === undefined || (Array.isArray(value) && value.every(fits));

/** Undefined if the line is not a record, or is one too damaged to decide again. */
export function replayable(line: string): JournalRecord | undefined {
  const record = parseRecord(line);
  const sound =
    record &&
    isDecision(record.decision) &&
    (record.person?.decision === undefined || isDecision(record.person.decision)) &&
    isListOf(record.masked, (pointer) => typeof pointer === 'string') &&
    isListOf(record.cut, (cut) => isObject(cut) && typeof cut.path === 'string');
  return sound ? record : undefined;
}

/**
 * Decides the records of parts of a journal again. Several may work at once, each in a thread: a part is parsed once
 * in `scan`, and those of its calls that need history wait for their answers until `finish`.
 */
export class ChunkReader {
  private readonly decider: CallDecider;
  private readonly rereader: Rereader;
  private readonly open = new Map<number, { tally: Tally; waiting: Call[] }>();

  /** `texts` holds the policies that made the records, by hash. */
  constructor(policy: Policy, texts: Map<string, string>) {
    this.decider = new CallDecider(policy, new RuleMatcher(policy, texts));
    this.rereader = new Rereader(this.decider);
  }

  async scan(part: number, lines: Lines, wanted?: WantedLines): Promise<HistoryScan> {
    const bytes = await bytesOf(lines);
    const { policy } = this.decider;
    const [tally, tickets] = [new Tally(this.decider), new Tickets()];
    const [notes, only] = wanted === 'overview' ? [new OverviewNotes()] : [undefined, wanted];
    const asked = only && new Set(only.terms);
    const filed = only && new Set(only.terms.map((term) => filedUnder(policy, term)));
    const usesHistory = (asked?.size ?? policy.terms.length) > 0;
    const waiting: Call[] = [];
    const entries: Entry[] = [];
    const questions: (Question | undefined)[] = [];
    const ask = (record: JournalRecord, decision: Decision, { plan, stored }: RecordedDecision, start: number) => {
      if (!usesHistory || plan.terms.length === 0) return;
      const seq = typeof decision.sealed === 'number' ? decision.sealed : record.seq - 1;
      const time = millisecondsOf(decision.time);
      const order = orderOf(record.decision, record.seq);
      const moment = { imported: record.imported !== undefined, time, ticket: decision.seen, seq, order };
      while (questions.length < start) questions.push(undefined);
      for (const term of plan.terms) {
        const key = asked?.has(term.index) === false ? undefined : keyOf(term, stored, moment);
        questions.push(
          key && term.sought ? { ...key, sought: soughtValues(policy, term, stored, decision.time) } : key,
        );
      }
    };

    let index = 0;
    for (const line of only ? Array.from(only.lines, (start) => lineAt(bytes, start)) : linesIn(bytes)) {
      const start = only?.starts[index++] ?? questions.length;
      const record = replayable(line.text);
      if (!record) {
        tally.unreadable++;
        continue;
      }
      const { ticket } = record.outcome;
      if (ticket !== undefined && Number.isSafeInteger(ticket))
        tickets.addCall({ ticket, imported: record.imported !== undefined, time: lastDecision(record).time });
      const sent = usesHistory ? pastCall(record, record.seq) : undefined;
      const requests = usesHistory ? requestEntriesOf(policy, record, record.seq) : [];
      for (const entry of sent ? entriesOf(policy, sent).concat(requests) : requests)
        if (filed?.has(entry.term) !== false) entries.push(entry);
      if (start < 0) continue;

      const action = askedAction(record);
      const shape = shapeOf(action);
      const isUnread = record.decision.by === 'guard';
      const again = isUnread || record.person?.decision?.by === 'guard' ? undefined : record.person?.decision;
      notes?.add(line, shape, again ? 2 : 1);
      const place = tally.list(line.start, start);
      if (isUnread) continue;

      const first = this.decider.caseOf(record, record.decision, action, shape);
      const changedArguments = record.person?.arguments !== undefined;
      const call: Call = { first, second: undefined, place, secondPlace: place, changedArguments, start };
      ask(record, record.decision, first, start);
      if (again) {
        const later = start + first.plan.terms.length;
        call.second = this.decider.caseOf(record, again, action, shape);
        call.secondPlace = tally.list(line.start, later);
        ask(record, again, call.second, later);
      }
      if (!this.settlesWithoutHistory(call, tally)) waiting.push(call);
    }
    this.open.set(part, { tally, waiting });
    const overview = notes?.finish(bytes, tickets.spans);
    return { tickets: tickets.spans, entries: packKeys(entries), questions: packKeys(questions), overview };
  }

  finish(part: number, answers: Answers): ChunkResult {
    const open = this.open.get(part);
    if (!open) throw new Error(`Part ${part} was not scanned.`);
    this.open.delete(part);
    for (const call of open.waiting) this.settle(call, (start) => ({ answers, start }), open.tally);
    return open.tally.result(answers);
  }

  /** Most calls never reach a history term. Those need not stay in memory, nor have their commands read again. */
  private settlesWithoutHistory(call: Call, tally: Tally): boolean {
    try {
      this.settle(call, () => NOT_YET_ANSWERED, tally);
      return true;
    } catch (error) {
      if (error !== NEEDS_HISTORY) throw error;
      return false;
    }
  }

  /** Nothing is tallied until both decisions are made. */
  private settle(call: Call, answersFrom: (start: number) => HistoryAnswers, tally: Tally): void {
    const { first, second, changedArguments, start } = call;
    const result = this.decider.decide(first, answersFrom(start));
    const today = this.rereader.today(first, answersFrom(start), result);
    const later = answersFrom(start + first.plan.terms.length);
    const again = second && this.decider.decide(second, later);
    const todayAgain = second && again && this.rereader.today(second, later, again);
    tally.sort(call.place, today ? { ...first, today } : first, result);
    if (!second || !again) return;
    const approval = { changedArguments, asks: result.effect === 'ask', asked: (today?.effect ?? 'ask') === 'ask' };
    tally.sort(call.secondPlace, { ...second, today: todayAgain }, again, approval);
  }

  /** One of a record's decisions, as its own policy makes it today. */
  explainToday(record: JournalRecord, recorded: Decision, recalled: HistoryAnswers): Decision {
    return this.rereader.explain(this.decider.caseOf(record, recorded), recalled, recorded);
  }

  /** One of a record's decisions, made again with its whole explanation. It must be one that can be told. */
  explain(record: JournalRecord, recorded: Decision, recalled: HistoryAnswers): Decision {
    return this.decider.explain(this.decider.caseOf(record, recorded), recalled, recorded);
  }
}
