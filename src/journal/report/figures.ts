// One pass over a journal's lines, which gathers every figure of a report but the replay's.
import type { Effect } from '../../core/call/decision';
import { linesIn, parseRecord } from '../../core/journal/lines';
import { callsInRecord, type JournalRecord, lastDecision, VIA_CLOCK } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { RequestFinder } from '../requests';
import { isUntimed, timeOf } from '../search/summary-columns';
import { Amounts } from './amounts';
import { Approvals } from './approvals';
import { Exceptions } from './exceptions';
import { dayNumber } from './local-time';
import { Outages } from './outages';
import { PeriodLines } from './period-lines';
import { quote } from './quote';
import { RecordNumbers } from './record-numbers';
import type { ReportRequest } from './request';

/** Enforced calls went through the guard. The others are from transcripts, and `undated` ones came with no time. */
export type CallKind = 'enforced' | 'imported' | 'undated';

/** By the first decision. */
export type ByEffect = Record<Effect, number>;

/** A policy's text, as the journal's records name it. */
export interface PolicyUse {
  name: string;
  /** The first record that it decided, in the period or out of it, and when that was sealed. */
  first: { seq: number; time: number };
  /** By chunk, for each of the report's calls that it decided: where its line begins, and then its number. */
  lines: Map<number, number[]>;
  /** The greatest ticket in the history of any of them. */
  seen: number;
}

const noCalls = (): ByEffect => ({ allow: 0, ask: 0, block: 0 });
const noKinds = (): Record<CallKind, number> => ({ enforced: 0, imported: 0, undated: 0 });

export class Figures {
  /** The calls that the report covers: those of its period and its agents. */
  calls = 0;
  /** Their records. One may stand for many calls that were only counted, or for none. */
  records = 0;
  readonly byKind: Record<CallKind, ByEffect> = { enforced: noCalls(), imported: noCalls(), undated: noCalls() };
  readonly byAgent = new Map<string, Record<CallKind, number>>();
  /** By `dayNumber`. Undated calls are in no day. */
  readonly byDay = new Map<number, ByEffect & { imported: number }>();
  readonly approvals = new Approvals();
  readonly exceptions = new Exceptions();
  readonly outages = new Outages();
  /** Of the whole journal, since a run may have begun before the period. */
  readonly requests = new RequestFinder(quote);
  readonly amounts: Amounts[];
  /** By hash, for the whole journal. */
  readonly policies = new Map<string, PolicyUse>();

  readonly period = new PeriodLines();
  /** The period's calls that are left out for their agent. */
  otherAgents = 0;
  /** Undated calls of the report's agents that were imported outside the period. They may have been made in it. */
  undatedElsewhere = 0;
  /** Of the whole journal. */
  readonly present = new RecordNumbers();
  oldest?: { seq: number; time: number };
  newest?: { seq: number; time: number };
  unreadable = 0;
  /** Where a person set the journal's time back. The records before it may belong in any period. */
  readonly timeSetBack: { seq: number; from: number; to: number }[] = [];
  /** For each chunk, the least ticket in it. */
  readonly leastTickets: number[] = [];

  constructor(readonly request: ReportRequest) {
    this.amounts = request.amounts.map((place) => new Amounts(place));
    for (const agent of request.agents) this.byAgent.set(agent, noKinds());
  }

  /** Takes the journal's chunks in order. */
  addChunk(bytes: Uint8Array): void {
    const { start, end, agents } = this.request;
    const chunk = this.leastTickets.length;
    let leastTicket = Infinity;
    for (const line of linesIn(bytes)) {
      const record = parseRecord(line.text);
      const time = record ? timeOf(record) : NaN;
      if (!record || Number.isNaN(time) || !Object.hasOwn(this.byKind.enforced, record.decision.effect)) {
        this.unreadable++;
        continue;
      }
      this.present.add(record.seq);
      this.requests.add(record);
      if (record.action.via === VIA_CLOCK)
        this.timeSetBack.push({ seq: record.seq, from: this.newest?.time ?? time, to: time });
      this.newest = { seq: record.seq, time: Date.parse(record.time) };
      this.oldest ??= this.newest;
      leastTicket = Math.min(leastTicket, numberOr(record.outcome.ticket, Infinity));
      const policy = this.useOf(record);

      const within = time >= start && time < end;
      const chosen = agents.length === 0 || agents.includes(record.action.agent);
      this.period.add(record, chunk, line, within);
      if (within && (chosen || record.outcome.outage === 'count')) this.outages.add(record, time);
      if (within && chosen) {
        this.addCall(record, time);
        policy.seen = Math.max(policy.seen, numberOr(lastDecision(record).seen, 0));
        ensure(policy.lines, chunk, () => []).push(line.start, record.seq);
      } else if (within) this.otherAgents++;
      else if (chosen && kindOf(record) === 'undated') this.undatedElsewhere++;
    }
    this.leastTickets.push(leastTicket);
  }

  private useOf({ policy, seq, time }: JournalRecord): PolicyUse {
    return ensure(this.policies, policy.hash, () => ({
      name: quote(policy.name),
      first: { seq, time: Date.parse(time) },
      lines: new Map(),
      seen: 0,
    }));
  }

  private addCall(record: JournalRecord, time: number): void {
    const [kind, { effect }] = [kindOf(record), record.decision];
    const calls = callsInRecord(record);
    this.records++;
    if (calls === 0) return;
    this.calls += calls;
    this.byKind[kind][effect] += calls;
    ensure(this.byAgent, record.action.agent, noKinds)[kind] += calls;
    if (kind !== 'undated') {
      const day = ensure(this.byDay, dayNumber(time), () => ({ ...noCalls(), imported: 0 }));
      day[kind === 'imported' ? kind : effect] += calls;
    }
    this.approvals.add(record, time);
    this.exceptions.add(record);
    for (const amounts of this.amounts) amounts.add(record);
  }
}

const numberOr = (value: unknown, otherwise: number) => (typeof value === 'number' ? value : otherwise);

const kindOf = (record: JournalRecord): CallKind =>
  isUntimed(record) ? 'undated' : record.imported ? 'imported' : 'enforced';
