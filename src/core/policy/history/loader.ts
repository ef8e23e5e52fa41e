import { parseRecord } from '../../journal/lines';
import type { Draft, JournalRecord } from '../../journal/record';
import type { JournalState, Span } from '../../journal/state';
import { History } from '../history';
import { type HistoryNeeds, historyNeeds } from './needs';
import { ensure } from '../once';
import type { Policy } from '../policy';
import { pastCall } from './calls';
import { millisecondsOf } from './keys';
import type { HistorySource, SegmentEntry, SegmentOutline } from './source';
import { DAY_MS } from '../../call/durations';

const endOf = (day: string) => Date.parse(day) + DAY_MS;

/** Differs after any call has been decided or sealed, even one that only waits for a person. */
const momentOf = ({ chain, turns = 0 }: JournalState) => `${chain.head.seq} ${turns}`;

/** A call that is about to be decided. */
export interface UpcomingCall {
  run?: string;
  time?: string;
}

/** What has been read of one generation, since its start last moved and a check last found records changed. */
class Progress {
  /** Every call up to this ticket, and every record up to this number, is in `history` or in `unread`. */
  ticket = 0;
  seq = 0;
  segment = 0;
  /** The requests of every call up to this moment are too. */
  moment = '';
  /** The last record that was there to be read. */
  lastFound = 0;
  /** Absent records before `lastFound` were sealed before this time. */
  absentUntil = -Infinity;
  /** No unread segment holds a live call from after this time. */
  unreadUntil = -Infinity;
  /** The lines of the segment of this key show that it, and so each before it, is from no later than this time. */
  oldPart = { key: 0, until: -Infinity };
  readonly unread = new Map<number, SegmentEntry & Partial<SegmentOutline>>();
  readonly segmentsOfRun = new Map<string, number[]>();

  constructor(
    readonly history: History,
    readonly basis?: string,
    readonly changed: Span[] = [],
  ) {}
}

/**
 * Fills one policy's history from a journal. It reads only the segments that a decision can reach, each once, and
 * after that only what others have added.
 */
export class HistoryLoader {
  private readonly needs?: HistoryNeeds;
  private done: Progress;
  private reading: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly policy: Policy,
    private readonly source: HistorySource,
    private readonly kind: 'live' | 'imported',
  ) {
    this.needs = historyNeeds(policy);
    this.done = new Progress(new History(policy));
  }

  /** Take it after `prepare`, which may begin a new one. */
  get history(): History {
    return this.done.history;
  }

  /** Makes `history` right for deciding these calls. It costs next to nothing if it already is. */
  prepare(state: JournalState, calls: UpcomingCall[]): Promise<void> {
    const prepared = this.reading.then(async () => {
      if (!this.needs) return;
      const { start, head } = state.chain;
      // Every tab must count the same calls as one that has just opened.
      const basis = JSON.stringify([state.generation, start.seq, state.changed]);
      if (basis !== this.done.basis) this.done = new Progress(new History(this.policy), basis, state.changed);
      const lacksRequests = this.needs.requests && this.kind === 'live' && momentOf(state) !== this.done.moment;
      if (state.ticket > this.done.ticket || head.seq > this.done.seq || lacksRequests) await this.catchUp(this.needs);
      await this.loadFor(calls, this.needs);
    });
    this.reading = prepared.catch(() => (this.done = new Progress(new History(this.policy))));
    return prepared;
  }

  /** Takes in a call that has just been given a ticket, so that it need not be read back. */
  sent(draft: Draft): void {
    if (!this.needs || this.done.basis === undefined || draft.outcome.ticket !== this.done.ticket + 1) return;
    this.done.ticket++;
    this.add(draft);
  }

  /** Takes in the requests of a call that has just been decided. */
  decided(draft: Draft): void {
    if (this.needs?.requests) this.history.addRequests(draft);
  }

  /** Says that it has been given every call of the write that led from one state to the other. */
  wrote(before: JournalState, after: JournalState): void {
    if (this.done.moment === momentOf(before)) this.done.moment = momentOf(after);
  }

  /** The same as `sent` for records that have just been sealed. */
  sealed(records: JournalRecord[]): void {
    for (const record of this.skip(records)) this.add(record, record.seq);
  }

  /** Steps over records that have just been sealed, and that `history` already holds. Gives those that were next. */
  skip(records: JournalRecord[]): JournalRecord[] {
    const { done } = this;
    return records.filter(({ seq, time, outcome }) => {
      if (done.basis === undefined || seq !== done.seq + 1) return false;
      done.seq++;
      if (outcome.ticket === done.ticket + 1) done.ticket++;
      this.found(seq, seq, time.slice(0, 10));
      return true;
    });
  }

  private add(draft: Draft, seq?: number): void {
    if ((draft.imported !== undefined) === (this.kind === 'imported')) this.history.addRequests(draft, seq);
    const call = pastCall(draft, seq);
    if (call?.imported === (this.kind === 'imported')) this.history.add(call);
    else if (call) this.history.tickets.addCall(call);
  }

  /** Notes a gap before these records, if there is one. */
  private found(first: number, last: number, day: string): void {
    if (first > this.done.lastFound + 1) this.lost(day);
    this.done.lastFound = Math.max(this.done.lastFound, last);
  }

  private lost(day: string): void {
    this.done.absentUntil = Math.max(this.done.absentUntil, endOf(day));
  }

  private isChanged(first: number, last = first): boolean {
    return this.done.changed.some(([from, to]) => from <= last && first <= to);
  }

  private noteRetention({ chain: { start, removed } }: JournalState): void {
    if (this.done.lastFound >= start.seq - 1) return;
    // What retention removed of a transcript is imported again with it.
    if (this.kind === 'live') {
      if (removed?.seq !== start.seq - 1) return;
      this.lost(removed.day);
    }
    this.done.lastFound = start.seq - 1;
  }

  private async catchUp(needs: HistoryNeeds): Promise<void> {
    const { done } = this;
    const known = done.seq;
    const news = await this.source.read({ segment: done.segment, seq: known });
    this.noteRetention(news.state);
    for (const segment of news.segments) {
      const { key, day, count, first, last } = segment;
      done.segment = key;
      if (count > 0 && last <= known) continue;
      if (count > 0) this.found(first, last, day);
      if (count !== last - first + 1 || this.isChanged(first, last)) this.lost(day);
      const outline = needs.byRun || this.kind === 'imported' ? await this.source.outline(key) : undefined;
      done.unread.set(key, { ...segment, ...outline, runs: undefined });
      done.unreadUntil = Infinity;
      for (const run of outline?.runs ?? []) ensure(done.segmentsOfRun, run, (): number[] => []).push(key);
    }
    for (const { seq, day, line } of news.tail) {
      const record = parseRecord(line);
      if (!record || this.isChanged(seq)) continue;
      this.found(seq, seq, day);
      this.add(record, record.seq);
    }
    for (const draft of news.pending) this.add(draft);
    done.moment = momentOf(news.state);
    done.ticket = Math.max(done.ticket, news.state.ticket);
    done.seq = Math.max(done.seq, news.state.chain.head.seq);
  }

  private async loadFor(calls: UpcomingCall[], { windowMs, byRun, covers }: HistoryNeeds): Promise<void> {
    const { done, history } = this;
    const times = calls.map(({ time }) => millisecondsOf(time)).filter((time) => !Number.isNaN(time));
    const windowStart = windowMs > 0 ? times.reduce((a, b) => Math.min(a, b), Infinity) - windowMs : Infinity;
    for (const { run } of calls) {
      for (const key of done.segmentsOfRun.get(run ?? '') ?? []) await this.load(key);
      done.segmentsOfRun.delete(run ?? '');
    }
    if (this.kind === 'imported' && windowMs > 0) {
      for (const { key, operations = [], from = -Infinity, to = Infinity } of done.unread.values())
        if (times.some((time) => time >= from && time - windowMs <= to) && operations.some(covers))
          await this.load(key);
    } else if (windowStart < done.unreadUntil) {
      // A live call's record is sealed no earlier than the call was decided.
      for (const { key, day } of done.unread.values()) if (endOf(day) > windowStart) await this.load(key);
      await this.loadBackTo(windowStart);
      done.unreadUntil = windowStart;
    }

    // Where the last records are the absent ones, nothing says how late they were.
    const absentUntil = () => (done.lastFound < done.seq ? Number.MAX_VALUE : done.absentUntil);
    const reachesGap = ({ run, time }: UpcomingCall) =>
      byRun &&
      this.kind === 'live' &&
      history.reachOf(undefined, millisecondsOf(time), JSON.stringify(run ?? '')) < absentUntil();
    // Only the tickets tell whether an absent record was of a sent call, and that takes all the other records.
    if (windowStart < absentUntil() || calls.some(reachesGap))
      for (const key of done.unread.keys()) await this.load(key);
    history.absentUntil = absentUntil();
  }

  /** A segment's entry may have the wrong day, so only lines from before `time` show that none of it is left unread. */
  private async loadBackTo(time: number): Promise<void> {
    const { done } = this;
    for (const key of [...done.unread.keys()].reverse()) {
      if (key <= done.oldPart.key && done.oldPart.until <= time) return;
      const until = await this.load(key);
      if (until <= time) done.oldPart = { key, until };
    }
  }

  /** Gives the time of its latest record, or Infinity if none tells. */
  private async load(key: number): Promise<number> {
    const segment = this.done.unread.get(key);
    if (!segment) return Infinity;
    let count = 0;
    let latest = '';
    for (const record of await this.source.records(key)) {
      if (this.isChanged(record.seq)) continue;
      this.add(record, record.seq);
      if (record.time > latest) latest = record.time;
      count++;
    }
    if (count < segment.count) this.lost(segment.day);
    this.done.unread.delete(key);
    return Date.parse(latest) || Infinity;
  }
}
