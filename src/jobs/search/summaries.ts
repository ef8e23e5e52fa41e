import { once } from '../../core/policy/once';
import type { Summary } from '../../journal/search/summary';
import type { TextIndex } from '../../journal/search/text-index';
import type { JournalSource, IndexedChunk } from '../../journal/search/source';
import { allRows, type Rows } from '../../journal/search/match-summary';
import { nextTask } from '../next-task';

/** Reads this many summaries ahead, so that storage works while the page does. */
const AHEAD = 16;
const SLICE_MS = 20;

/** Some rows of one chunk. A search gives the same object for as long as the chunk's lines are the same. */
export interface Match {
  chunk: IndexedChunk;
  rows: Rows;
}

export const wholeChunks = (chunks: IndexedChunk[]): Match[] =>
  chunks.map((chunk) => ({ chunk, rows: allRows(chunk.count) }));

/** What has been read for one chunk. It holds no Blob, whose room would not be freed once retention has removed it. */
interface Read {
  summary?: Promise<Summary>;
  index?: Promise<TextIndex | undefined>;
}

let bySource = new WeakMap<JournalSource, Map<string, Read>>();
/** A run that is shown in one journal and then in another must not take the first one's chunks for the second's. */
const sourceId = once<JournalSource, string>(() => crypto.randomUUID());
const forgetting = new Set<() => void>();

/** A new snapshot's chunks. Each reads its summary and index once, for as long as it is part of the journal. */
export async function newestChunksFirst(source: JournalSource): Promise<IndexedChunk[]> {
  const { chunks } = await source.snapshot();
  const [before, reads] = [bySource.get(source), new Map<string, Read>()];
  bySource.set(source, reads);

  const indexed = chunks.map(async (chunk, place): Promise<IndexedChunk> => {
    const id = String(chunk.key ?? [sourceId(source), place, chunk.first, chunk.last, chunk.blob.size]);
    const read = before?.get(id) ?? {};
    reads.set(id, read);
    const readSummary = () => {
      // The imported ids can be most of a summary's size, and the Log has no use for them.
      const summary = source.summary(chunk).then((whole) => ({ ...whole, ids: '[]' }));
      summary.catch(() => (read.summary = undefined));
      return summary;
    };
    const readIndex = async () => {
      // Without one, the lines are read. It may have been built by the next search.
      const index = await source.index(chunk).catch(() => undefined);
      if (!index) read.index = undefined;
      return index;
    };
    const summary = () => (read.summary ??= readSummary());
    const { count = 0, first = 0, last = 0 } = chunk.count === undefined ? await summary() : chunk;
    return { id, blob: chunk.blob, count, first, last, summary, index: () => (read.index ??= readIndex()) };
  });
  return Promise.all(indexed.reverse());
}

/** Each item's index, if it has one. They are read some at a time, so that the page can draw in between. */
export async function indexesOf(
  items: { chunk: IndexedChunk }[],
  signal?: AbortSignal,
): Promise<(TextIndex | undefined)[]> {
  const indexes: (TextIndex | undefined)[] = [];
  for (let start = 0; start < items.length; start += AHEAD) {
    signal?.throwIfAborted();
    indexes.push(...(await Promise.all(items.slice(start, start + AHEAD).map(async ({ chunk }) => chunk.index?.()))));
  }
  return indexes;
}

/** For when stored summaries or indexes have been made anew. The Log then reads them again. */
export function forgetSummaries(): void {
  bySource = new WeakMap();
  for (const listener of forgetting) listener();
}

/** Returns the way to stop. */
export function whenSummariesForgotten(listener: () => void): () => void {
  forgetting.add(listener);
  return () => forgetting.delete(listener);
}

/** Visits each item in order with its chunk's summary, and gives the results. The page can draw in between. */
export async function eachSummary<Item extends { chunk: IndexedChunk }, Result>(
  items: Item[],
  signal: AbortSignal | undefined,
  visit: (item: Item, summary: Summary, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const [index, item] of items.entries()) {
    const summary = item.chunk.summary();
    const ahead = index === 0 ? items.slice(1, AHEAD + 1) : items.slice(index + AHEAD, index + AHEAD + 1);
    for (const { chunk } of ahead) void chunk.summary();
    const ready = await summary;
    signal?.throwIfAborted();
    results.push(visit(item, ready, index));
    if (performance.now() > sliceEnd) {
      await nextTask();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }
  return results;
}
