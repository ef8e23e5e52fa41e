import type { Span } from '../../core/journal/state';

/** Some records' numbers, kept as spans of consecutive ones. */
export class RecordNumbers {
  count = 0;
  readonly spans: Span[] = [];

  add(seq: number): void {
    this.count++;
    const newest = this.spans.at(-1);
    if (newest?.[1] === seq - 1) newest[1] = seq;
    else this.spans.push([seq, seq]);
  }

  /** The numbers from `first` to `last` that are not among these. */
  absent(first: number, last: number): Span[] {
    const gaps: Span[] = [];
    let next = first;
    for (const [from, to] of this.spans.toSorted((a, b) => a[0] - b[0])) {
      if (from > next && next <= last) gaps.push([next, Math.min(from - 1, last)]);
      next = Math.max(next, to + 1);
    }
    return next <= last ? [...gaps, [next, last]] : gaps;
  }
}

/** `#3, #7–#9` */
export function spellSpans(spans: Span[]): string {
  return spans.map(([first, last]) => (first === last ? `#${first}` : `#${first}–#${last}`)).join(', ');
}
