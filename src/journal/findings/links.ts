import { type Chain, EMPTY_CHAIN } from '../../core/journal/chain';
import { RowFlag, type Rows } from './rows';

/**
 * Blames the records that match their own hash but not the chain, and so were hashed anew.
 * A broken link blames the record before it. A record with both links broken had its `prev` changed, and explains both.
 */
export function blameLinks(rows: Rows, chosen: Uint32Array, chain: Chain | undefined): void {
  const { start } = chain ?? EMPTY_CHAIN;

  /** Whether the link from `chosen[place]` back to the record before it is broken. */
  function brokenBefore(place: number): boolean {
    const [before, row] = [chosen[place - 1], chosen[place]];
    if (before === undefined || row === undefined || rows.seq(row) !== rows.seq(before) + 1) return false;
    return row === before + 1 ? !rows.has(row, RowFlag.follows) : rows.prev(row) !== rows.hash(before);
  }

  function offHead(place: number): boolean {
    const row = chosen[place];
    return row !== undefined && rows.seq(row) === chain?.head.seq && !rows.has(row, RowFlag.holdsHead);
  }

  chosen.forEach((row, place) => {
    const offStart = rows.seq(row) === start.seq && !rows.has(row, RowFlag.holdsStart);
    if (brokenBefore(place + 1)) {
      if (offStart || brokenBefore(place)) rows.blame(row, 'relinked');
      else if (!brokenBefore(place + 2) && !offHead(place + 1)) rows.blame(row, 'rehashed');
    } else if (offHead(place)) {
      rows.blame(row, 'off-head');
    } else if (offStart) {
      rows.blame(row, 'off-start');
    }
  });
}
