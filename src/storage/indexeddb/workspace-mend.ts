// Finds the day files of a workspace folder that were cut or changed there, and puts them right.
import { sha256 } from '../../core/call/sha256';
import { linesIn, recordsIn } from '../../core/journal/lines';
import { readLine } from '../../core/journal/verify';
import { CHUNK_LIMIT } from '../folder/chunks';
import { dayFileName } from '../folder/folder';
import type { StoredChunk } from './stored-chunks';
import { ForeignFolder, type JournalFolder, lastRecordOf } from './workspace-files';

type Chunks = Pick<StoredChunk, 'first' | 'last' | 'blob'>[];

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/**
 * Makes a day's file hold what the studio has of that day. A file that is only short gets the rest, and any other is
 * kept under another name first. `head` is the last record that the folder claims to hold. Says whether it wrote.
 */
export async function mendDay(
  folder: JournalFolder,
  day: string,
  file: File,
  ours: Chunks,
  head: number,
): Promise<boolean> {
  const name = dayFileName(day);
  if (folder.isUnchanged(name, file)) return false;
  const blobs: Blob[] = [];
  for (const { blob } of ours) blobs.push(await blob());
  // Retention took the day while it was being read.
  if (blobs.some(({ size }) => size === 0)) return false;
  const right = new Blob(blobs);

  if (await isStartOf(blobs, file)) {
    if (file.size === right.size) {
      folder.markRight(name, file);
      return false;
    }
    const held = (await lastRecordOf([file]))?.seq ?? 0;
    await folder.append(day, [right.slice(file.size)]);
    if (held < Math.min(head, ours.at(-1)?.last ?? 0)) folder.mended.push({ name });
    return true;
  }

  // A studio that was restored from the middle of a day has less of it than the folder.
  const [first] = recordsIn(await bytesOf(file.slice(0, CHUNK_LIMIT)));
  if (first && first.seq < (ours[0]?.first ?? 0)) return false;
  if (!(await areAsSealed(blobs))) {
    throw new ForeignFolder(
      `The folder’s ${name} differs from this studio’s copy of that day, which is damaged. The file was left as it is. Check the chain in Log.`,
    );
  }
  await folder.replace(name, file, right);
  return true;
}

async function isStartOf(blobs: Blob[], file: Blob): Promise<boolean> {
  let at = 0;
  for (const blob of blobs) {
    const [ours, theirs] = await Promise.all([bytesOf(blob), bytesOf(file.slice(at, at + blob.size))]);
    for (let byte = 0; byte < theirs.length; byte++) if (theirs[byte] !== ours[byte]) return false;
    at += blob.size;
  }
  return file.size <= at;
}

/** Whether each line matches its hash and names the one before it. */
async function areAsSealed(blobs: Blob[]): Promise<boolean> {
  let prev: string | undefined;
  for (const blob of blobs) {
    const bytes = await bytesOf(blob);
    for (const { start, end } of linesIn(bytes)) {
      const read = readLine(bytes.subarray(start, end));
      if (read.kind !== 'record' || (await sha256(read.body)) !== read.record.hash) return false;
      if (prev !== undefined && read.record.prev !== prev) return false;
      prev = read.record.hash;
    }
  }
  return true;
}
