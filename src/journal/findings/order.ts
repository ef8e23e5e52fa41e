import { at, RowFlag, type Rows } from './rows';

export interface Order {
  /** Every row, by number. */
  sorted: Uint32Array;
  /** For each number that a trusted row has, the row that the chain runs through. Ascending. */
  chosen: Uint32Array;
  /** For a row that is swapped, repeated or forked: the other row. */
  partner: Uint32Array;
}

/** Blames the rows that are out of order or share a number, and as few as will explain it. */
export function orderRows(rows: Rows): Order {
  const strayLast = (row: number) => (rows.has(row, RowFlag.stray) ? 1 : 0);
  const byNumber = (a: number, b: number) => rows.seq(a) - rows.seq(b) || strayLast(a) - strayLast(b);
  const sorted = new Uint32Array(rows.count).map((_, row) => row);
  const trusted = sorted.filter((row) => rows.isTrusted(row));
  const partner = new Uint32Array(rows.count);
  if (sorted.every((row) => row === 0 || byNumber(row - 1, row) < 0)) return { sorted, chosen: trusted, partner };

  sorted.sort((a, b) => byNumber(a, b) || a - b);
  const ranked = sorted.filter((row) => rows.isTrusted(row));
  undoSwaps(rows, trusted, ranked, partner);
  const inPlace = longestAscent(rows, trusted);

  // Backwards, since it is the next record that says which of two is the chain's own.
  const chosen: number[] = [];
  for (let end = ranked.length, start = end - 1; end > 0; end = start--) {
    while (start > 0 && rows.seq(at(ranked, start - 1)) === rows.seq(at(ranked, start))) start--;
    const rivals = ranked.subarray(start, end);
    const next = chosen.at(-1);
    const isLinkedTo = (row: number) => next !== undefined && rows.hash(row) === rows.prev(next);
    const claim = (row: number) =>
      (rows.has(row, RowFlag.holdsHead) ? 4 : 0) + (isLinkedTo(row) ? 2 : 0) + at(inPlace, row);
    const best = rivals.reduce((one, other) => (claim(other) > claim(one) ? other : one));
    for (const row of rivals) {
      if (row === best) continue;
      rows.blame(row, rows.hash(row) === rows.hash(best) ? 'repeated' : 'forked');
      partner[row] = best;
    }
    if (!rivals.some((row) => inPlace[row])) rows.blame(best, 'moved');
    chosen.push(best);
  }
  return { sorted, chosen: Uint32Array.from(chosen).reverse(), partner };
}

/** Two records that changed places, among neighbours that did not, are one fault. Puts them back in `trusted`. */
function undoSwaps(rows: Rows, trusted: Uint32Array, ranked: Uint32Array, partner: Uint32Array): void {
  const placeOf = new Uint32Array(rows.count);
  trusted.forEach((row, place) => (placeOf[row] = place));
  const sharesNumber = (place: number) =>
    [ranked[place - 1], ranked[place + 1]].some(
      (near) => near !== undefined && rows.seq(near) === rows.seq(at(ranked, place)),
    );

  ranked.forEach((early, here) => {
    const there = at(placeOf, early);
    const late = at(trusted, here);
    if (there <= here || ranked[there] !== late || sharesNumber(here) || sharesNumber(there)) return;
    const neighbours = [here - 1, here + 1, there - 1, there + 1].filter((place) => place !== here && place !== there);
    if (neighbours.some((place) => trusted[place] !== ranked[place])) return;
    [trusted[here], trusted[there]] = [early, late];
    rows.blame(early, 'swapped');
    partner[early] = late;
  });
}

/** 1 for each row in a longest ascending subsequence, by patience sorting. Of two copies it takes the earlier. */
function longestAscent(rows: Rows, trusted: Uint32Array): Uint8Array {
  const piles = new Uint32Array(trusted.length);
  const next = new Uint32Array(rows.count);
  let height = 0;
  for (const row of trusted.toReversed()) {
    let [low, high] = [0, height];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (rows.seq(at(piles, middle)) > rows.seq(row)) low = middle + 1;
      else high = middle;
    }
    piles[low] = row;
    if (low > 0) next[row] = at(piles, low - 1);
    height = Math.max(height, low + 1);
  }
  const inPlace = new Uint8Array(rows.count);
  if (height === 0) return inPlace;
  for (let row = at(piles, height - 1); height > 0; height--, row = at(next, row)) inPlace[row] = 1;
  return inPlace;
}
