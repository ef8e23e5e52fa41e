import { ensure } from '../../core/policy/once';
import type { Summary } from '../../journal/search/summary';
import type { TextIndex } from '../../journal/search/text-index';
import type { JournalSource, IndexedChunk } from '../../journal/search/source';
import { nextTask } from '../next-task';

/** Reads this many summaries ahead, so that storage works while the page does. */
const AHEAD = 16;
const SLICE_MS = 20;

/** What has been read of one chunk. */
interface Read {
  summary?: Promise<Summary>;
  index?: Promise<TextIndex | undefined>;
}

let bySource = new WeakMap<JournalSource, Map<string, Read>>();
const forgetting = new Set<() => void>();

/** A journal's chunks, newest first. Each reads its summary and index once, for as long as it is part of the journal. */
export async function newestChunksFirst(source: JournalSource): Promise<IndexedChunk[]> {
  const chunks = await source.chunks();
  const known = bySource.get(source) ?? new Map<string, Read>();
  bySource.set(source, known);
  const present = new Set(chunks.map(({ id }) => id));
  for (const id of known.keys()) if (!present.has(id)) known.delete(id);

  return chunks.toReversed().map((chunk) => {
    const read = ensure(known, chunk.id, (): Read => ({}));
    const readSummary = () => {
      // The imported ids can be most of a summary's size, and the Log has no use for them.
      const summary = chunk.summary().then((whole) => ({ ...whole, ids: '[]' }));
      summary.catch(() => (read.summary = undefined));
      return summary;
    };
    const readIndex = async () => {
      // Without one, the lines are read. It may have been built by the next search.
      const index = await chunk.index?.().catch(() => undefined);
      if (!index) read.index = undefined;
      return index;
    };
    return {
      id: chunk.id,
      count: chunk.count,
      first: chunk.first,
      last: chunk.last,
      blob: () => chunk.blob(),
      summary: () => (read.summary ??= readSummary()),
      index: () => (read.index ??= readIndex()),
    };
  });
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

/** Visits each item in order with its chunk's summary, and lets the page draw in between. */
export async function eachSummary<Item extends { chunk: IndexedChunk }>(
  items: Item[],
  signal: AbortSignal | undefined,
  visit: (item: Item, summary: Summary, index: number) => void,
): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const [index, item] of items.entries()) {
    const summary = item.chunk.summary();
    const ahead = index === 0 ? items.slice(1, AHEAD + 1) : items.slice(index + AHEAD, index + AHEAD + 1);
    for (const { chunk } of ahead) void chunk.summary();
    const ready = await summary;
    signal?.throwIfAborted();
    visit(item, ready, index);
    if (performance.now() > sliceEnd) {
      await nextTask();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }
}
