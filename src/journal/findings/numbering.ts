import type { Chain } from '../../core/journal/chain';
import { isUnreadable, RowFlag, type Rows } from './rows';

/**
 * Gives each damaged row the number that its neighbours show it had, since its own `seq` may be what was damaged.
 * A line that stands in no record's place is flagged as stray.
 */
export function numberRows(rows: Rows, chain: Chain | undefined): void {
  const afterHead = chain ? chain.head.seq + 1 : Infinity;
  const follows = (row: number) => row < rows.count && rows.has(row, RowFlag.follows);
  let before = chain ? chain.start.seq - 1 : 0;
  let nextTrusted = 0;

  /** Its links put it in one place, the next record agrees with them, and its number says another. */
  function wasRenumbered(row: number): boolean {
    if (rows.seq(row) === before + 1 || !follows(row) || follows(row + 1)) return false;
    return row + 1 < rows.count ? rows.claimed(row + 1) === before + 2 : !chain || afterHead === before + 2;
  }

  function numberOfDamaged(row: number): number | 'stray' {
    while (nextTrusted < rows.count && (nextTrusted <= row || !rows.isTrusted(nextTrusted))) nextTrusted++;
    const limit = nextTrusted < rows.count ? rows.seq(nextTrusted) : afterHead;
    const claimed = rows.claimed(row);
    if (!isUnreadable(rows.condition(row))) {
      if (follows(row)) return before + 1;
      if (nextTrusted === row + 1 && follows(nextTrusted) && limit > 1) return limit - 1;
      if (claimed !== undefined && (limit === Infinity || (claimed > before && claimed < limit))) return claimed;
    }
    if (before === 0 && !chain) {
      const counted = limit - (nextTrusted - row);
      return counted >= 1 && counted < Infinity ? counted : (claimed ?? 'stray');
    }
    return before + 1 < limit ? before + 1 : (claimed ?? 'stray');
  }

  for (let row = 0; row < rows.count; row++) {
    if (!rows.isTrusted(row)) {
      const seq = numberOfDamaged(row);
      if (seq === 'stray') rows.flag(row, RowFlag.stray);
      rows.renumber(row, seq === 'stray' ? before : seq);
    } else if (wasRenumbered(row)) {
      rows.renumber(row, before + 1);
      rows.blame(row, 'renumbered');
    }
    before = rows.seq(row);
  }
}
