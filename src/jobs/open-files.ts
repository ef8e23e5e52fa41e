import { RECEIPT_HEADER } from '../core/signing/receipt';
import { dayOfFile, type Layout } from '../storage/folder/folder';
import { NotAJournal, readFolder } from '../storage/folder/read-folder';
import { findChunks, type FileChunk } from '../storage/folder/folder-scan';
import type { Contents, OpenedChunk } from '../storage/indexeddb/opened';

export interface Refusal {
  ok: false;
  problem: string;
}

export type ScannedFile = { ok: true; file: string; found: FileChunk[] } | Refusal;

export async function scanFile(file: string, blob: Blob, read: (bytes: number) => void): Promise<ScannedFile> {
  const found: FileChunk[] = [];
  try {
    for await (const chunk of findChunks(file, piecesOf(blob))) {
      found.push(chunk);
      read(chunk.end - chunk.start);
    }
  } catch (error) {
    return refusalOf(error);
  }
  return { ok: true, file, found };
}

/** Reads a journal's files into chunks. `scan` gives each file's `scanFile`, in any order. */
export async function readContents(
  layout: Layout<Blob>,
  scan: (files: [string, Blob][]) => AsyncIterable<ScannedFile>,
): Promise<{ ok: true; contents: Contents } | Refusal> {
  const folder = await readFolder(layout, (blob, most) => piecesOf(blob.slice(0, most))).catch(refusalOf);
  if ('ok' in folder) return folder;
  const { files, newer, ...companions } = folder;
  if (newer && folder.chainProblem !== undefined) return { ok: false, problem: folder.chainProblem };

  const scans = new Map<string, OpenedChunk[]>();
  for await (const scanned of scan([...layout.lines])) {
    if (!scanned.ok) return scanned;
    // A file at a time, since each slice waits for the browser's own process.
    const whole = layout.lines.get(scanned.file);
    if (whole) scans.set(scanned.file, chunksOf(scanned.file, scanned.found, whole));
  }
  const chunks = files.flatMap(({ name }) => scans.get(name) ?? []);
  if (!folder.chain && chunks.every(({ summary }) => summary.count === 0)) {
    const starts = await Promise.all(chunks.map(({ blob }) => blob.slice(0, 100).text()));
    if (starts.some((text) => text.includes(RECEIPT_HEADER))) {
      return { ok: false, problem: 'This is a receipt for one record, and not a journal. Give it to Check a receipt.' };
    }
    const where = files.length === 1 ? [...scans.keys()].join() : 'these files';
    return {
      ok: false,
      problem: `There is no journal record in ${where}: a journal has one a line, in UTF-8. Save it as UTF-8 if it is in another encoding. For a transcript, use Import calls.`,
    };
  }
  return { ok: true, contents: { chunks, ...companions } };
}

/** Not every supported Safari can iterate a stream, so it is read piece by piece. */
async function* piecesOf(blob: Blob): AsyncGenerator<Uint8Array> {
  const reader = blob.stream().getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    // A stream that failed has already thrown, and rejects this too.
    await reader.cancel().catch(() => undefined);
  }
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof NotAJournal) return { ok: false, problem: error.message };
  throw error;
}

/** Every chunk ends its last line, so that chunks can be joined. */
function chunksOf(file: string, found: FileChunk[], whole: Blob): OpenedChunk[] {
  return found.map(({ start, end, line, endsLine, day, ...derived }) => {
    const lines = whole.slice(start, end);
    const { first, last } = derived.summary;
    const blob = endsLine ? lines : new Blob([lines, '\n']);
    return { blob, file, line, day: day ?? dayOfFile(file), first, last, ...derived };
  });
}
