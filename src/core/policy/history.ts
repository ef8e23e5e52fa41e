// A history term is a count, sum or latest answer over earlier calls. To follow one: `history/entries.ts` says what a
// call adds to it, `history/keys.ts` which calls go together, and `recall` below adds them up. `ledger.ts`, `series.ts`
// and `endings.ts` only make that fast, and `tickets.ts` tells whether a call is absent.
import type { Json } from '../call/json';
import type { Masked } from '../call/masked';
import type { SentCall } from '../call/sent-call';
import type { Absence } from './errors';
import type { Flaw } from './evaluate/uncertain';
import { add, type Exact, subtract, toNumber } from '../call/decimals';
import { Endings } from './history/endings';
import { type Counting, COUNTINGS, entriesOf, type Entry, filedUnder, type Share } from './history/entries';
import {
  ANY_SECRET,
  ANY_VALUE,
  BETWEEN,
  type HistoryKey,
  isLive,
  isSecretByItself,
  millisecondsOf,
} from './history/keys';
import { Ledger } from './history/ledger';
import { valueKey } from './history/answer-values';
import { pastCall } from './history/calls';
import { lastRequest, requestEntriesOf, RequestHistory } from './history/requests';
import { TextIndex } from './history/text-index';
import type { Draft, JournalRecord } from '../journal/record';
import { Tickets } from './history/tickets';
import { ensure } from './once';
import type { Policy } from './policy';

/** What history says of one term for one call. */
export interface HistoryResult {
  /** Of the calls that count for certain. */
  total: number;
  /** Set if others may count as well, or if `found` may not be the latest answer. */
  most?: number;
  /** Set if one of those is in doubt because a value of it cannot be read. */
  flaw?: Flaw | 'not-a-number';
  /** Set if calls that the term may cover are not in the journal. */
  absent?: Absence;
  /**
   * The number of the record that had what was asked for, or Infinity if it has none yet. For `answer(…)` and
   * `request()`, `call` is an object with that as its `answer`.
   */
  found?: { call?: Masked<unknown>; seq: number };
  /** What a search took, in the steps that bound a decision. */
  steps?: number;
  /** For a term that reads requests: how many earlier calls of the run came with any. */
  requestCalls?: number;
}

/** The calls of one group with a time in (`after`, `until`]. */
interface Selection {
  group: string;
  timed: boolean;
  after: number;
  until: number;
}

const isIn = ({ timed, after, until }: Selection, { time }: Entry) => !timed || (time > after && time <= until);

const flawOf = (counting: Counting) =>
  counting === 'certain' || counting === 'unknown'
    ? undefined
    : (counting.replace(' amount', '') as HistoryResult['flaw']);

/** The key of the answers that have a hidden part. No value is spelt like this. */
const PARTLY_HIDDEN = '?';

/** When the journal has a gap, a run is taken to have begun at most this long before its first call that is known. */
const LONGEST_LEAD_MS = 3_600_000;

/**
 * The sent calls, reduced to what one policy's history terms need. It is the same live, on import and in replay.
 * A call is filed in up to two groups for a term: by time, and by run. A call with no time goes by run alone.
 */
export class History {
  readonly tickets = new Tickets();
  /** No record that was sealed after this time is absent. With Infinity, only the tickets tell. */
  absentUntil = -Infinity;
  private readonly ledgers = new Map<Counting, Ledger>();
  private readonly endings = new Endings();
  private readonly requests = new RequestHistory();
  private readonly answerValues = new TextIndex(({ values }) => [
    ...(values?.keys.split('\n') ?? []),
    ...(values?.hidden ? [PARTLY_HIDDEN] : []),
  ]);
  /** Calls with no record yet are kept apart, since their records may mask more. */
  private readonly underWay = new Map<string, Set<Entry>>();
  private readonly entriesUnderWay = new Map<number, Entry[]>();
  /** For each term, the ways in which its matched values have been hidden. A value that was not is empty. */
  private hidings = new Map<number, Set<string>>();
  private readonly runStarts = new Map<string, number>();

  constructor(private readonly policy: Policy) {}

  /** In any order. Adding a call twice is harmless, and one that has ended replaces the same call under way. */
  add(call: SentCall): void {
    const { ticket, ended, imported, time, action } = call;
    if (ended) this.end(ticket);
    else if (this.tickets.absence(ticket, -Infinity, ticket) === undefined) return;
    this.tickets.addCall(call);
    const entries = entriesOf(this.policy, call);
    if (!ended) this.entriesUnderWay.set(ticket, entries);
    for (const entry of entries) this.file(entry);
    if (imported || action.value.run === undefined) return;
    const run = JSON.stringify(action.value.run);
    this.runStarts.set(run, Math.min(millisecondsOf(time), this.runStarts.get(run) ?? Infinity));
  }

  /** Takes the requests of any call that has been decided, sent or not. `seq` is the number of its record, if it has one. */
  addRequests(draft: Draft, seq?: number): void {
    for (const entry of requestEntriesOf(this.policy, draft, seq)) this.file(entry);
  }

  /**
   * For records that may not get stored. The result takes back `added`: all the calls that were added since, which have
   * ended, and whose tickets follow those of every call that they are filed with.
   */
  mark(): (added: JournalRecord[]) => void {
    const [spans, hidings] = structuredClone([this.tickets.spans, this.hidings] as const);
    return (added) => {
      for (const entry of added.flatMap((record) => requestEntriesOf(this.policy, record, record.seq)))
        this.requests.dropFrom(entry);
      const calls = added.flatMap((record) => pastCall(record, record.seq) ?? []);
      for (const entry of calls.flatMap((call) => entriesOf(this.policy, call))) {
        for (const { group } of this.groupsOf(entry)) {
          this.ledgers.get(entry.counting)?.dropFrom(group, entry.ticket);
          this.endings.dropFrom(group, entry.ticket);
          this.answerValues.dropFrom(group, entry);
        }
      }
      this.tickets.spans = spans;
      this.hidings = hidings;
    };
  }

  private end(ticket: number): void {
    for (const entry of this.entriesUnderWay.get(ticket) ?? []) {
      for (const { group } of this.groupsOf(entry)) {
        const entries = this.underWay.get(group);
        if (entries?.delete(entry) && entries.size === 0) this.underWay.delete(group);
      }
    }
    this.entriesUnderWay.delete(ticket);
  }

  /** For entries that were made in another thread. Their tickets must be added too. */
  file(entry: Entry): void {
    const { term, same, ticket, counting, amount } = entry;
    if (entry.requests) {
      this.requests.add(entry);
      return;
    }
    if (counting !== 'certain' || entry.early) {
      const hiding = same.split(BETWEEN).map((value) => (value === ANY_VALUE || value === ANY_SECRET ? value : ''));
      if (hiding.some(Boolean)) ensure(this.hidings, term, () => new Set<string>()).add(hiding.join(BETWEEN));
    }
    for (const { group, time } of this.groupsOf(entry)) {
      if (entry.values) this.answerValues.add(group, entry);
      else if (entry.seq === Infinity) ensure(this.underWay, group, () => new Set<Entry>()).add(entry);
      else if (amount > 0) ensure(this.ledgers, counting, () => new Ledger()).add(group, { ticket, time, amount });
      if (entry.early) this.endings.add(group, entry);
    }
  }

  private groupsOf({ term, who, same, run, time }: Entry): { group: string; time: number }[] {
    const group = `${term}${who}\t${same}`;
    const groups = run === '' ? [] : [{ group: `${group}\t${run}`, time: 0 }];
    if (this.policy.terms[term]?.windowMs === undefined) return groups;
    if (!Number.isNaN(time)) groups.push({ group, time });
    else if (run !== '') groups.push({ group: `${group}\t${run}\tno time`, time: 0 });
    return groups;
  }

  /** The key's own values, and each form in which hidden values could stand for them. */
  private matching({ term, same }: HistoryKey): string[] {
    const forms = [same];
    for (const hiding of this.hidings.get(filedUnder(this.policy, term)) ?? []) {
      const [values, hidden] = [same.split(BETWEEN), hiding.split(BETWEEN)];
      const isOpen = (value: string) =>
        value !== ANY_VALUE && value !== ANY_SECRET && !isSecretByItself(JSON.parse(value) as Json);
      if (values.some((value, at) => hidden[at] === ANY_SECRET && isOpen(value))) continue;
      forms.push(values.map((value, at) => (hidden[at] === '' ? value : hidden[at])).join(BETWEEN));
    }
    return forms;
  }

  private selectionsOf(key: HistoryKey): Selection[] {
    const { term, who, run, time } = key;
    const windowMs = this.policy.terms[term]?.windowMs;
    const whole = (group: string) => ({ group, timed: false, after: -Infinity, until: Infinity });
    const selections: Selection[] = [];
    for (const same of this.matching(key)) {
      const group = `${filedUnder(this.policy, term)}${who}\t${same}`;
      if (windowMs === undefined || Number.isNaN(time)) selections.push(whole(`${group}\t${run}`));
      else {
        selections.push({ group, timed: true, after: time - windowMs, until: time });
        if (run !== '') selections.push(whole(`${group}\t${run}\tno time`));
      }
    }
    return selections;
  }

  /** Adds up the shares as they stood when the decision was made. */
  private sharesIn(
    selection: Selection,
    { ticket: seen, seq: sealed }: HistoryKey,
    totals: Map<Counting, Exact>,
  ): void {
    const { group, after, until } = selection;
    const change = (how: typeof add, { counting, amount }: Omit<Share, 'amount'> & { amount: Exact }) =>
      totals.set(counting, how(totals.get(counting) ?? 0, amount));
    for (const [counting, ledger] of this.ledgers)
      change(add, { counting, amount: ledger.total(group, { seen, after, until }) });
    for (const entry of this.underWay.get(group) ?? [])
      if (entry.ticket <= seen && isIn(selection, entry)) change(add, entry);
    for (const entry of this.endings.before(group, seen, sealed)) {
      if (!entry.early || entry.seq <= sealed || !isIn(selection, entry)) continue;
      change(subtract, entry);
      change(add, entry.early);
    }
  }

  private totalOf(key: HistoryKey, selections: Selection[]): HistoryResult {
    const totals = new Map<Counting, Exact>();
    for (const selection of selections) this.sharesIn(selection, key, totals);
    const result: HistoryResult = { total: toNumber(totals.get('certain') ?? 0) };
    if (totals.size <= 1 && totals.has('certain')) return result;
    for (const counting of COUNTINGS.slice(1)) {
      const amount = toNumber(totals.get(counting) ?? 0);
      if (amount === 0) continue;
      const isUnbounded = counting.endsWith('amount') || result.most === Infinity;
      result.most = isUnbounded ? Infinity : toNumber(add(result.most ?? result.total, amount));
      result.flaw = flawOf(counting) ?? result.flaw;
    }
    return result;
  }

  private latestOf(key: HistoryKey, selections: Selection[]): Entry | undefined {
    let latest: Entry | undefined;
    for (const selection of selections) {
      // Knowing that there is one saves going through all the calls before a window.
      const { total, most } = this.totalOf(key, [selection]);
      if ((most ?? total) === 0) continue;
      for (const entry of this.endings.before(selection.group, key.ticket)) {
        if (entry.seq > key.seq || !isIn(selection, entry)) continue;
        if (entry.ticket > (latest?.ticket ?? 0)) latest = entry;
        break;
      }
    }
    return latest;
  }

  /** The time after which a call may count for a decision at `time` in this run, as `HistoryKey` spells it. */
  reachOf(windowMs: number | undefined, time: number, run: string): number {
    return windowMs === undefined ? Math.min(time, this.runStarts.get(run) ?? time) - LONGEST_LEAD_MS : time - windowMs;
  }

  /** Why a call that may count, from ticket `from` on, is absent. */
  private absenceFor(key: HistoryKey, from?: number): Absence | undefined {
    if (this.absentUntil === -Infinity) return undefined;
    const windowMs = this.policy.terms[key.term]?.windowMs;
    const isTimed = windowMs !== undefined && isLive(key);
    if (this.absentUntil === Infinity)
      return this.tickets.absence(key.ticket, isTimed ? key.time - windowMs : -Infinity, from);
    // An import brings its whole run with it.
    if (windowMs === undefined && !isLive(key)) return undefined;
    const after = this.reachOf(windowMs, key.time, key.run);
    return after < this.absentUntil
      ? this.tickets.absence(key.ticket, isLive(key) ? after : -Infinity, from)
      : undefined;
  }

  /** Latest first, the answers with this key among their values that the decision could see. */
  private *answersWith(valueKey: string, key: HistoryKey): Generator<Entry> {
    for (const selection of this.selectionsOf(key)) {
      for (const entry of this.answerValues.upTo(selection.group, key.ticket, valueKey)) {
        if (entry.seq <= key.seq && isIn(selection, entry)) yield entry;
        else if (selection.timed && isLive(key) && entry.time <= selection.after) break;
      }
    }
  }

  private searchAnswers(key: HistoryKey, value: string | number): HistoryResult {
    const result: HistoryResult = { total: 0, steps: 0 };
    for (const { counting, seq } of this.answersWith(valueKey(value), key)) {
      result.steps = (result.steps ?? 0) + 1;
      if (counting === 'certain') return { total: 1, found: { seq }, steps: result.steps };
      Object.assign(result, { most: Infinity, flaw: flawOf(counting) ?? result.flaw });
    }
    const [hidden] = this.answersWith(PARTLY_HIDDEN, key);
    return hidden ? { ...result, most: Infinity, flaw: hidden.values?.hidden } : result;
  }

  private recallRequests(key: HistoryKey, value?: string | number): HistoryResult {
    const latest = value === undefined ? this.requests.latest(key) : undefined;
    const result = {
      ...(value === undefined ? { total: 0 } : this.requests.search(key, value)),
      ...(latest?.requests && lastRequest(latest.requests, latest.seq)),
      requestCalls: this.requests.count(key),
    };
    if (value !== undefined && result.found) return result;
    // A blocked call has no ticket by which to miss it, so live, any gap within reach may have held a request.
    const since = latest?.time ?? this.reachOf(undefined, key.time, key.run);
    const mayBeInGap = isLive(key) && Number.isFinite(this.absentUntil) && since < this.absentUntil;
    const absent = this.absenceFor(key, latest && latest.ticket + 1) ?? (mayBeInGap ? 'no-record' : undefined);
    return absent ? { ...result, most: Infinity, absent } : result;
  }

  /** `sought` is the value that stands before `comes from`. */
  recall(key: HistoryKey, sought?: string | number): HistoryResult {
    if (key.order !== undefined) return this.recallRequests(key, sought);
    const selections = this.selectionsOf(key);
    let result: HistoryResult;
    let from: number | undefined;
    if (sought !== undefined) {
      result = this.searchAnswers(key, sought);
      if (result.found) return result;
    } else if (this.policy.terms[key.term]?.gives === 'answer') {
      const latest = this.latestOf(key, selections);
      from = latest?.ticket;
      if (latest?.counting === 'certain' && latest.answer)
        result = { total: 1, found: { call: latest.answer, seq: latest.seq } };
      else result = latest ? { total: 0, most: 1, flaw: flawOf(latest.counting) } : { total: 0 };
    } else result = this.totalOf(key, selections);
    const absent = this.absenceFor(key, from);
    return absent ? { ...result, most: Infinity, absent } : result;
  }
}
