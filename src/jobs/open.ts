import type { Trust } from '../core/journal/verify-journal';
import { requireEmpty, restoreJournal } from '../core/keeping/replace';
import { findJournal, type Found } from '../storage/folder/folder';
import { journalStore } from '../storage/indexeddb/journal-store';
import { withImportLock } from '../storage/indexeddb/locks';
import { type OpenedJournal, openedJournal, type OpenedChunk } from '../storage/indexeddb/opened';
import { type Stage, withStage } from '../storage/indexeddb/staging';
import { readerOnWorkers } from './check';
import { readContents, type Refusal } from './open-files';
import { inOrder, type JobControl, stepOf } from './runner';
import { withWorkers } from './threads';
import { unzipJournal } from './zip';

/** How much room a zip is given before it is known what it holds. */
const SWELLING = 200;

/**
 * A database on disk copies the Blobs that it is given. A private window's keeps only a reference to their file,
 * so a journal that fits in memory is copied first. Chromium's Blobs in memory can fail past 500 MiB.
 */
const MOST_COPIED = 256 * 2 ** 20;

export type Opening = { ok: true; journal: OpenedJournal } | Refusal;

/** Opens a zip, a folder's files, or `.jsonl` files with or without `chain.json` and policies, chosen in any order. */
export async function openJournal(files: File[], control: JobControl): Promise<Opening> {
  const only = files.length === 1 ? files[0] : undefined;
  const zip = only && (await only.slice(0, 2).text()) === 'PK' ? only : undefined;
  return withStage((zip?.size ?? 0) * SWELLING, async (stage) => {
    const found = zip ? await unzipJournal(zip, stage, stepOf(control, 0, 0.5)) : findAmong(files);
    const opening = found.ok ? await read(nameOf(files), found, stage, zip ? stepOf(control, 0.5, 1) : control) : found;
    if (!opening.ok) stage.release();
    return opening;
  });
}

/** Copies an opened journal into this studio, all or nothing, with what the reader has given for it. */
export async function restoreOpenedJournal(
  { contents }: OpenedJournal,
  trust: Trust,
  control: JobControl,
): Promise<{ records: number; head: number }> {
  const { chunks } = contents;
  const { signal } = control;
  requireEmpty(await journalStore.snapshot());
  const copy = chunks.reduce((sum, { blob }) => sum + blob.size, 0) <= MOST_COPIED;
  const stored: OpenedChunk[] = [];
  for (const chunk of chunks) {
    signal.throwIfAborted();
    stored.push(copy ? { ...chunk, blob: new Blob([await chunk.blob.arrayBuffer()]) } : chunk);
  }
  const journal = { ...contents, chunks: stored, underWay: [] };
  const ticket = chunks.reduce((greatest, chunk) => Math.max(greatest, chunk.ticket), 0);
  const given = { trust, ticket, now: new Date().toISOString(), signal };
  // An import that begins now waits, and then goes on in the restored journal.
  const restore = () => restoreJournal(journalStore, readerOnWorkers(control), journal, given);
  const head = await withImportLock(restore, signal);
  return { records: chunks.reduce((sum, { summary }) => sum + summary.count, 0), head };
}

function read(
  name: string,
  { layout }: Found<Blob> & { ok: true },
  stage: Stage,
  control: JobControl,
): Promise<Opening> {
  const total = [...layout.lines.values()].reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const advance = (bytes: number) => control.progress((done += bytes), total);
  return withWorkers('open', { signal: control.signal, most: layout.lines.size }, async (workers) => {
    const reading = await readContents(layout, (files) =>
      inOrder(workers, files, async (worker, [file, blob]) => worker.scanFile(file, blob, advance)),
    );
    return reading.ok ? { ok: true, journal: openedJournal(name, reading.contents, stage.release) } : reading;
  });
}

function findAmong(files: File[]): Found<Blob> {
  const found = findJournal(files.map((file) => [file.webkitRelativePath || file.name, file]));
  const [only] = files;
  if (!only || only.webkitRelativePath !== '') return found;
  if (files.length > 1 && files.some(({ name }) => /\.zip$/i.test(name))) {
    return { ok: false, problem: 'A zip was chosen with other files. Choose it alone.' };
  }
  // One file is taken for lines whatever it is called, and its content decides.
  return files.length === 1 ? { ok: true, layout: { lines: new Map([[only.name, only]]) } } : found;
}

function nameOf([first, ...others]: File[]): string {
  if (first?.webkitRelativePath) return `${first.webkitRelativePath.split('/')[0] ?? ''}/`;
  return first && others.length === 0 ? first.name : `${others.length + 1} files`;
}
