import { add, type Exact } from '../../call/decimals';
import { type Posting, Series, type Window } from './series';

/** Most groups, such as one order's calls in one run, are tiny. Up to this many postings are kept in a plain list. */
const FEW = 8;

/** Amounts by group. A ticket counts once in a group, however often it is added. */
export class Ledger {
  private readonly groups = new Map<string, Posting[] | Series>();

  add(key: string, posting: Posting): void {
    const group = this.groups.get(key) ?? [];
    if (group instanceof Series) group.add(posting);
    else if (group.every(({ ticket }) => ticket !== posting.ticket)) {
      // `concat` makes an array of just the size needed, where `push` would leave room to grow.
      const postings = group.concat(posting);
      this.groups.set(key, postings.length > FEW ? new Series(postings) : postings);
    }
  }

  /** Forgets the group's postings from this ticket on. */
  dropFrom(key: string, from: number): void {
    const group = this.groups.get(key);
    if (group instanceof Series) group.dropFrom(from);
    else if (group)
      this.groups.set(
        key,
        group.filter(({ ticket }) => ticket < from),
      );
  }

  total(key: string, window: Window): Exact {
    const group = this.groups.get(key) ?? [];
    if (group instanceof Series) return group.total(window);
    let total: Exact = 0;
    for (const { ticket, time, amount } of group)
      if (ticket <= window.seen && time > window.after && time <= window.until) total = add(total, amount);
    return total;
  }
}
