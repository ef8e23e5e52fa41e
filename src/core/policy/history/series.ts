// Only for speed: a total here is that of a plain scan of the postings, and a property test holds it so.
import { add, type Exact, subtract } from '../../call/decimals';
import { countUpTo } from './count-up-to';

/** What one call adds to one total. */
export interface Posting {
  ticket: number;
  time: number;
  amount: Exact;
}

/** The postings with a ticket of at most `seen` and a time in (`after`, `until`]. */
export interface Window {
  seen: number;
  after: number;
  until: number;
}

/** Postings in order of time, with the total before each. */
interface RunningTotals {
  times: number[];
  totals: Exact[];
}

function totalIn({ times, totals }: RunningTotals, { after, until }: Window, end = times.length): Exact {
  const [from, to] = [Math.min(end, countUpTo(times, after)), Math.min(end, countUpTo(times, until))];
  return subtract(totals[to] ?? 0, totals[from] ?? 0);
}

const FAN = 16;

/**
 * Amounts in order of ticket, with running totals. Live calls' times rise with their tickets, so a window is two
 * binary searches. Imported times need not: then aligned blocks of 16, 256, … postings are each sorted by time when
 * first needed, and a window is a few searches for each size of block.
 */
export class Series {
  private readonly tickets: number[] = [];
  private readonly running: RunningTotals = { times: [], totals: [0] };
  /** How many postings at the start have rising times. */
  private rising = 0;
  private late: Posting[] = [];
  private blocks?: Map<string, RunningTotals>;

  add(posting: Posting): void {
    const { tickets, running } = this;
    if (posting.ticket <= (tickets.at(-1) ?? 0)) {
      if (tickets[countUpTo(tickets, posting.ticket) - 1] !== posting.ticket) this.late.push(posting);
      return;
    }
    if (this.rising === tickets.length && posting.time >= (running.times.at(-1) ?? -Infinity)) this.rising++;
    tickets.push(posting.ticket);
    running.times.push(posting.time);
    running.totals.push(add(running.totals.at(-1) ?? 0, posting.amount));
  }

  total(window: Window): Exact {
    if (this.late.length > 0) this.placeLate();
    const end = countUpTo(this.tickets, window.seen);
    if (this.rising === this.tickets.length) return totalIn(this.running, window, end);
    let total: Exact = 0;
    for (let start = 0, size = FAN ** 5; start < end; start += size) {
      while (start + size > end) size /= FAN;
      const time = this.running.times[start] ?? NaN;
      if (size > 1) total = add(total, totalIn(this.block(start, size), window));
      else if (time > window.after && time <= window.until) total = add(total, this.posting(start).amount);
    }
    return total;
  }

  dropFrom(ticket: number): void {
    this.late = this.late.filter((posting) => posting.ticket < ticket);
    this.keepFirst(countUpTo(this.tickets, ticket - 1));
  }

  private keepFirst(keep: number): void {
    const { tickets, running } = this;
    if (keep === tickets.length) return;
    this.rising = Math.min(this.rising, keep);
    tickets.length = running.times.length = keep;
    running.totals.length = keep + 1;
    for (const [name, { times }] of this.blocks ?? [])
      if (parseInt(name) + times.length > keep) this.blocks?.delete(name);
  }

  private posting(index: number): Posting {
    const { times, totals } = this.running;
    return {
      ticket: this.tickets[index] ?? 0,
      time: times[index] ?? 0,
      amount: subtract(totals[index + 1] ?? 0, totals[index] ?? 0),
    };
  }

  private postings(start: number, count: number): Posting[] {
    return Array.from({ length: count }, (_, offset) => this.posting(start + offset));
  }

  private block(start: number, size: number): RunningTotals {
    this.blocks ??= new Map();
    let block = this.blocks.get(`${start}+${size}`);
    if (!block) {
      const postings = this.postings(start, size).sort((a, b) => a.time - b.time);
      let total: Exact = 0;
      block = {
        times: postings.map(({ time }) => time),
        totals: [0, ...postings.map(({ amount }) => (total = add(total, amount)))],
      };
      this.blocks.set(`${start}+${size}`, block);
    }
    return block;
  }

  /** Calls end in nearly the order of their tickets, so this redoes only a short tail. */
  private placeLate(): void {
    const { tickets, late } = this;
    const keep = countUpTo(
      tickets,
      late.reduce((least, { ticket }) => Math.min(least, ticket), Infinity),
    );
    const tail = this.postings(keep, tickets.length - keep).concat(late);
    this.late = [];
    this.keepFirst(keep);
    for (const posting of tail.sort((a, b) => a.ticket - b.ticket)) this.add(posting);
  }
}
