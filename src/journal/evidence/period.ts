import type { JournalRecord } from '../../core/journal/record';
import type { Companions } from '../../core/journal/source';

type Link = Pick<JournalRecord, 'seq' | 'prev' | 'hash'>;

/** What goes beside every line from `first` to `last`, and their policies. `receipt` is the last one's. */
export function periodCompanions(
  { signed }: Companions,
  first: Link,
  last: Link,
  receipt: string | undefined,
): Required<Pick<Companions, 'chain' | 'signed'>> {
  return {
    chain: {
      v: 1,
      start: { seq: first.seq, prev: first.prev },
      head: { seq: last.seq, hash: last.hash },
      period: true,
    },
    signed: { keys: signed?.keys, versions: signed?.versions, 'period.tlog-proof': receipt },
  };
}
