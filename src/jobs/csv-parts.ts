// A CSV that several workers write. Each writes its rows to a file of its own, and the CSV is slices of those files.
import type { OutputFile } from '../storage/folder/zip-archive';
import { createStagedFile, type Stage } from '../storage/indexeddb/staging';
import { joinBlobs } from './join-blobs';
import { inOrder, type Progress } from './runner';

/** Where some rows lie in a worker's file. */
interface Span {
  start: number;
  end: number;
}

let file: OutputFile;

/** The worker's side: part of its `api`. */
export const csvPart = {
  openCsv: async (stage: string | undefined) => void (file = await createStagedFile(stage)),
  closeCsv: () => file.close(),
};

/** In a worker, adds rows to its file. */
export function appendRows(rows: Iterable<Uint8Array<ArrayBuffer>>): Span {
  const start = file.size;
  for (const bytes of rows) file.append(bytes);
  return { start, end: file.size };
}

/** The page's side. `write` has a worker append the rows of one item, and the CSV has them in the items' order. */
export async function joinedCsv<Writer extends { openCsv(stage?: string): unknown; closeCsv(): Promise<Blob> }, Item>(
  { header, stage, progress }: { header: string; stage: Stage; progress: Progress },
  workers: Writer[],
  items: Item[],
  write: (worker: Writer, item: Item) => Promise<Span>,
): Promise<Blob> {
  await Promise.all(workers.map((worker) => worker.openCsv(stage.name)));
  const spans: [number, Span][] = [];
  const written = inOrder(workers, items, async (worker, item) => ({ worker, span: await write(worker, item) }));
  for await (const { worker, span } of written) progress(spans.push([workers.indexOf(worker), span]), items.length);
  const files = await Promise.all(workers.map((worker) => worker.closeCsv()));
  function* parts() {
    yield header;
    for (const [writer, { start, end }] of spans) yield files[writer]?.slice(start, end) ?? '';
  }
  return joinBlobs(parts(), 'text/csv');
}
