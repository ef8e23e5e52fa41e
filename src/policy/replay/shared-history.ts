import type { Draft } from '../../core/journal/record';
import { History, type HistoryResult } from '../../core/policy/history';
import { pastCall } from '../../core/policy/history/calls';
import { type Entry, filedUnder } from '../../core/policy/history/entries';
import { ANY_VALUE, isLive } from '../../core/policy/history/keys';
import type { TicketSpan } from '../../core/policy/history/tickets';
import type { Policy } from '../../core/policy/policy';
import type { Answers, Question } from './history-queries';

/** How far one chunk's questions went: the greatest `seen`, and the latest time of a live call among them. */
interface Extent {
  chunk: number;
  seen: number;
  time: number;
  /** The last place among decisions of those that ask about requests. */
  order: number;
}

const briefly = (result: HistoryResult) => (result.most === undefined && !result.found ? result.total : result);

/** Fills one History from the threads that read a journal's chunks, and answers their questions from it. */
export class SharedHistory {
  private readonly history: History;
  private readonly answered: Extent[] = [];
  /** By term and agent, the first ticket of a call whose run is masked. It may have been in any run. */
  private readonly lostRuns = new Map<string, number>();
  /** The chunks that were answered before a call in their history turned up. */
  readonly stale = new Set<number>();

  constructor(
    private readonly policy: Policy,
    underWay: Draft[],
  ) {
    this.history = new History(policy);
    this.history.absentUntil = Infinity;
    for (const draft of underWay) {
      const call = pastCall(draft);
      if (call) this.history.add(call);
      this.history.addRequests(draft);
    }
  }

  file(entries: Entry[]): void {
    let firstRequest = Infinity;
    for (const entry of entries) {
      this.history.file(entry);
      const { term, who, run, ticket, order = Infinity } = entry;
      firstRequest = Math.min(firstRequest, order);
      if (run === ANY_VALUE)
        this.lostRuns.set(`${term}${who}`, Math.min(ticket, this.lostRuns.get(`${term}${who}`) ?? Infinity));
    }
    for (const { chunk, order } of this.answered) if (firstRequest < order) this.stale.add(chunk);
  }

  /** Those of a whole chunk. */
  addTickets(tickets: TicketSpan[]): void {
    for (const span of tickets) this.history.tickets.add(span);
    // After the clock was put back, a later ticket's time can say that an absent call is too old to count.
    for (const { chunk, seen, time } of this.answered)
      if (tickets.some(({ first, earliest }) => first <= seen || earliest < time)) this.stale.add(chunk);
  }

  /** Each answer goes to its question's place in `answers`. */
  answer(chunk: number, questions: Question[], answers: Answers = questions.map(() => undefined)): Answers {
    const extent = { chunk, seen: 0, time: -Infinity, order: -Infinity };
    for (const [at, key] of questions.entries()) {
      if (!key) continue;
      extent.seen = Math.max(extent.seen, key.ticket);
      if (isLive(key) && key.time > extent.time) extent.time = key.time;
      extent.order = Math.max(extent.order, key.order ?? -Infinity);
      const lost =
        this.lostRuns.size > 0 &&
        (this.lostRuns.get(`${filedUnder(this.policy, key.term)}${key.who}`) ?? Infinity) <= key.ticket;
      const recall = (sought?: string | number): HistoryResult => {
        const result = this.history.recall(key, sought);
        return lost ? { ...result, most: Infinity, flaw: 'masked' } : result;
      };
      answers[at] = key.sought ? new Map(key.sought.map((value) => [value, recall(value)])) : briefly(recall());
    }
    if (questions.length > 0) this.answered.push(extent);
    return answers;
  }
}
