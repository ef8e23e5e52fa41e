import type { Rows } from '../journal/search/match-summary';
import type { IndexedChunk } from '../journal/search/source';
import type { Summary } from '../journal/search/summary';
import { inOrder, type JobControl } from './runner';
import { withWorkers } from './threads';
import { scanner, type Scanner, type Selection } from './query-scanner';

/** The rows of a chunk that a scan is to read. */
export interface Wanted {
  chunk: IndexedChunk;
  summary: Summary;
  rows: Rows;
}

export interface QueryJob<Item, Result> {
  /** Undefined if the item needs no reading. */
  select: (item: Item) => Promise<Wanted | undefined> | Wanted;
  read: (scanner: Scanner, selection: Selection) => Promise<Result>;
  /** Called for each item, in their order. */
  take: (item: Item, result: Result | undefined) => unknown;
}

/** The page itself reads this much in all, a chunk at a time, in less time than it takes to start and feed workers. */
const SMALL = { bytes: 80_000_000, ofOneChunk: 3_000_000 };

/** The bytes from the first of the rows to the last. */
function spanOf({ summary: { offsets }, rows }: Wanted): { start: number; end: number } {
  return { start: offsets[2 * (rows[0] ?? 0)] ?? 0, end: offsets[2 * (rows.at(-1) ?? 0) + 1] ?? 0 };
}

export function isSmall(wanted: Wanted[]): boolean {
  const sizes = wanted.map(spanOf).map(({ start, end }) => end - start);
  return sizes.every((size) => size <= SMALL.ofOneChunk) && sizes.reduce((sum, size) => sum + size, 0) <= SMALL.bytes;
}

async function selectionOf(wanted: Wanted): Promise<Selection> {
  const { chunk, summary, rows } = wanted;
  const { size, seqs, offsets, escaped, unusual } = summary;
  const layout = { size, seqs, offsets, escaped, unusual };
  const [blob, { start, end }] = [await chunk.blob(), spanOf(wanted)];
  // Lines that were edited since their summary was made must be found again in the whole.
  if (blob.size !== size || end - start > 0.9 * size) return { blob, layout, rows };
  const moved = { size: end - start, offsets: offsets.map((offset) => offset - start) };
  return { blob: blob.slice(start, end), layout: { ...layout, ...moved }, rows };
}

/** Reads lines for each item, on every core unless there is little to read. */
export async function scanChunks<Item, Result>(
  items: Item[],
  { select, read, take }: QueryJob<Item, Result>,
  { signal, progress }: JobControl,
): Promise<void> {
  const tasks: { item: Item; wanted?: Wanted }[] = [];
  for (const item of items) {
    const wanted = await select(item);
    signal.throwIfAborted();
    tasks.push({ item, wanted: wanted?.rows.length ? wanted : undefined });
  }
  const scan = async (scanners: Scanner[]) => {
    let done = 0;
    const results = inOrder(scanners, tasks, async (each, { item, wanted }) => ({
      item,
      result: wanted && (await read(each, await selectionOf(wanted))),
    }));
    for await (const { item, result } of results) {
      signal.throwIfAborted();
      await take(item, result);
      progress(++done, items.length);
    }
  };
  if (isSmall(tasks.flatMap(({ wanted }) => wanted ?? []))) return scan([scanner, scanner, scanner]);
  await withWorkers('query', { signal, most: items.length }, scan);
}

/** The matches' lines, byte for byte, as files on a stage. */
export async function extractMatches(
  matches: Omit<Wanted, 'summary'>[],
  stage: string | undefined,
  control: JobControl,
): Promise<Blob[]> {
  const files: Blob[] = [];
  await scanChunks<Omit<Wanted, 'summary'>, Blob>(
    matches,
    {
      select: async (match) => ({ ...match, summary: await match.chunk.summary() }),
      read: (each, selection) => each.extract(selection, stage),
      take: (_, file) => file && files.push(file),
    },
    control,
  );
  return files;
}
