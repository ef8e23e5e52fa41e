import { add, type Exact } from '../../call/decimals';
import { type Posting, Series, type Window } from './series';

/** Most groups, such as one order's calls in one run, are tiny. Up to this many postings are kept as bare numbers. */
const FEW = 8;

/** Amounts by group. A ticket counts once in a group, however often it is added. */
export class Ledger {
  private readonly groups = new Map<string, number[] | Series>();

  add(key: string, posting: Posting): void {
    const group = this.groups.get(key) ?? [];
    if (group instanceof Series) {
      group.add(posting);
      return;
    }
    for (let at = 0; at < group.length; at += 3) if (group[at] === posting.ticket) return;
    if (group.length < 3 * FEW && typeof posting.amount === 'number') {
      // `concat` makes an array of just the size needed, where `push` would leave room to grow.
      this.groups.set(key, group.concat([posting.ticket, posting.time, posting.amount]));
      return;
    }
    const series = new Series();
    for (let at = 0; at < group.length; at += 3)
      series.add({ ticket: group[at] ?? 0, time: group[at + 1] ?? 0, amount: group[at + 2] ?? 0 });
    series.add(posting);
    this.groups.set(key, series);
  }

  /** Forgets the group's postings from this ticket on. */
  dropFrom(key: string, ticket: number): void {
    const group = this.groups.get(key);
    if (group instanceof Series) group.dropFrom(ticket);
    else if (group)
      this.groups.set(
        key,
        group.filter((_, at) => (group[at - (at % 3)] ?? 0) < ticket),
      );
  }

  total(key: string, window: Window): Exact {
    const group = this.groups.get(key);
    if (!group) return 0;
    if (group instanceof Series) return group.total(window);
    let total: Exact = 0;
    for (let at = 0; at < group.length; at += 3) {
      const time = group[at + 1] ?? 0;
      if ((group[at] ?? 0) <= window.seen && time > window.after && time <= window.until)
        total = add(total, group[at + 2] ?? 0);
    }
    return total;
  }
}
