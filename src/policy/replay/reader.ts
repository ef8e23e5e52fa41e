import { type Decision, EFFECTS } from '../../core/call/decision';
import { isObject } from '../../core/call/json';
import { type Line, lineAt, linesIn, parseRecord } from '../../core/journal/lines';
import { askedAction, type JournalRecord, lastDecision } from '../../core/journal/record';
import { pastCall } from '../../core/policy/history/calls';
import { entriesOf, type Entry, filedUnder } from '../../core/policy/history/entries';
import { keyOf, millisecondsOf } from '../../core/policy/history/keys';
import { orderOf, requestEntriesOf } from '../../core/policy/history/requests';
import { soughtValues } from './sought-values';
import { Tickets, type TicketSpan } from '../../core/policy/history/tickets';
import { parseOrThrow } from '../../core/syntax/parse';
import { type Overview, OverviewNotes } from './chunk-overview';
import { decideToday } from './rereading';
import { shapeOf } from './rule-plan';
import type { Answers, Question } from './history-queries';
import { type RecordedDecision, CallDecider, type Recall, recallFrom } from './call-decider';
import { Tally } from './tally';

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
  entries: Entry[];
  questions: Question[];
  overview?: Overview;
}

interface Call {
  first: RecordedDecision;
  /** After an approval. */
  second?: RecordedDecision;
  /** The place of the first in the tally, and its first question. Those of the second follow. */
  place: number;
  start: number;
  changedArguments: boolean;
}

const NEEDS_HISTORY = new Error('History has not been worked out yet.');
const NOT_YET_ANSWERED: Recall = () => {
  throw NEEDS_HISTORY;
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

const isSound = ({ decision, person, masked, cut }: JournalRecord) =>
  isDecision(decision) &&
  (person?.decision === undefined || isDecision(person.decision)) &&
  isListOf(masked, (pointer) => typeof pointer === 'string') &&
  isListOf(cut, (each) => isObject(each) && typeof each.path === 'string');

/** Undefined if the line is not a record, or is one too damaged to decide again. */
export function replayable(line: string): JournalRecord | undefined {
  const record = parseRecord(line);
  return record && isSound(record) ? record : undefined;
}

/**
 * Decides the records of parts of a journal again. Several may work at once, each in a thread: a part is parsed once
 * in `scan`, and those of its calls that need history wait for their answers until `finish`.
 */
export class ChunkReader {
  private decider!: CallDecider;
  private readonly open = new Map<number, { tally: Tally; waiting: Call[] }>();

  /** Comes first. `texts` holds the policies that made the records, by hash. */
  begin(policyText: string, texts: Map<string, string>): void {
    this.decider = new CallDecider(parseOrThrow(policyText), texts);
  }

  /** `onRecord` is shown each record that is read, so that no one need parse it again. */
  async scan(
    part: number,
    lines: Lines,
    wanted?: WantedLines,
    onRecord?: (record: JournalRecord, line: Line) => void,
  ): Promise<HistoryScan> {
    const bytes = await bytesOf(lines);
    const { policy } = this.decider;
    const [tally, tickets] = [new Tally(this.decider), new Tickets()];
    const [notes, only] = wanted === 'overview' ? [new OverviewNotes()] : [undefined, wanted];
    const asked = only && new Set(only.terms);
    const filed = only && new Set(only.terms.map((term) => filedUnder(policy, term)));
    const usesHistory = (asked?.size ?? policy.terms.length) > 0;
    const waiting: Call[] = [];
    const entries: Entry[] = [];
    const questions: Question[] = [];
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
      const record = parseRecord(line.text);
      if (record) onRecord?.(record, line);
      if (!record || !isSound(record)) {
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
      const second = again && this.decider.caseOf(record, again, action, shape);
      ask(record, record.decision, first, start);
      if (second) {
        tally.list(line.start, start + first.plan.terms.length);
        ask(record, again, second, start + first.plan.terms.length);
      }
      const call = { first, second, place, start, changedArguments: record.person?.arguments !== undefined };
      // Most calls never reach a history term. Those need not stay in memory, nor have their commands read again.
      try {
        this.settle(call, tally);
      } catch (error) {
        if (error !== NEEDS_HISTORY) throw error;
        waiting.push(call);
      }
    }
    this.open.set(part, { tally, waiting });
    const overview = notes?.finish(bytes, tickets.spans);
    return { tickets: tickets.spans, entries, questions, overview };
  }

  finish(part: number, answers: Answers) {
    const open = this.open.get(part);
    if (!open) throw new Error(`Part ${part} was not scanned.`);
    this.open.delete(part);
    for (const call of open.waiting) this.settle(call, open.tally, answers);
    return open.tally.result();
  }

  /** Nothing is tallied until both decisions are made. */
  private settle({ first, second, place, start, changedArguments }: Call, tally: Tally, answers?: Answers): void {
    const decide = (subject: RecordedDecision, from: number) => {
      const recall = answers ? recallFrom(answers, from, subject) : NOT_YET_ANSWERED;
      const result = this.decider.decide(subject, recall);
      subject.today = decideToday(this.decider, subject, recall, result);
      return result;
    };
    const result = decide(first, start);
    if (second) {
      const approval = {
        changedArguments,
        asks: result.effect === 'ask',
        asked: (first.today?.effect ?? 'ask') === 'ask',
      };
      tally.sort(place + 1, second, decide(second, start + first.plan.terms.length), approval);
    }
    tally.sort(place, first, result);
  }
}
