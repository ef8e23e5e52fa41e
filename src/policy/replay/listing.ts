import { type CountName, ENTRY_SIZE, type Listing, type ReplayReport } from './report';

/** The listing, with only the decisions that pass. */
export function keepEntries(listing: Listing, passes: (line: number, bucket: number) => boolean): Listing {
  const { entries } = listing;
  const kept: number[] = [];
  for (let at = 0; at < entries.length; at += ENTRY_SIZE) {
    if (passes(entries[at] ?? 0, entries[at + 1] ?? 0)) kept.push(...entries.subarray(at, at + ENTRY_SIZE));
  }
  return { ...listing, entries: Uint32Array.from(kept) };
}

/** A copy in which each bucket has the number that `numberOf` gives it. */
export function renumbered(listing: Listing, numberOf: (bucket: number) => number | undefined): Listing {
  const entries = listing.entries.slice();
  for (let at = 1; at < entries.length; at += ENTRY_SIZE) entries[at] = numberOf(entries[at] ?? 0) ?? 0;
  return { ...listing, entries };
}

/** By chunk, the decisions that pass. A chunk with none is left out. */
function chosen({ listings }: ReplayReport, passes: (bucket: number) => boolean): Map<number, Listing> {
  const narrowed = listings.map((listing) => keepEntries(listing, (_, bucket) => passes(bucket)));
  return new Map([...narrowed.entries()].filter(([, { entries }]) => entries.length > 0));
}

/** `limit` of the decisions that one count counted, from its `offset`th on. */
export function pageOf(report: ReplayReport, count: CountName, offset: number, limit: number): Map<number, Listing> {
  const wanted = report.buckets.map(({ countedIn }) => countedIn.includes(count));
  let met = 0;
  return chosen(report, (bucket) => wanted[bucket] === true && ++met > offset && met <= offset + limit);
}

export const differing = (report: ReplayReport) =>
  chosen(report, (bucket) => report.buckets[bucket]?.group !== undefined);
