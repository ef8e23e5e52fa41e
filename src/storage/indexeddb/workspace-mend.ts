// Finds the day files of a workspace folder that were cut or changed there, and puts them right.
import { recordsIn } from '../../core/journal/lines';
import { bytesIn, type Chunk, type Snapshot } from '../../core/journal/source';
import { verifyJournal } from '../../core/journal/verify-journal';
import { readerOnThisThread } from '../../journal/check/chain-check';
import { webDigest } from '../../journal/check/web-digest';
import { CHUNK_LIMIT } from '../folder/chunks';
import { dayFileName } from '../folder/folder';
import { ForeignFolder, type JournalFolder, lastRecordOf } from './workspace-files';

/**
 * Makes a day's file hold what the studio has of that day. A file that is only short gets the rest, and any other is
 * kept under another name first. `head` is the last record that the folder claims to hold. Says whether it wrote.
 */
export async function mendDay(
  folder: JournalFolder,
  day: string,
  file: File,
  ours: Chunk[],
  head: number,
): Promise<boolean> {
  const name = dayFileName(day);
  if (folder.isUnchanged(name, file)) return false;
  const blobs = ours.map(({ blob }) => blob);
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
  const [first] = recordsIn(await bytesIn(file.slice(0, CHUNK_LIMIT)));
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
    const [ours, theirs] = await Promise.all([bytesIn(blob), bytesIn(file.slice(at, at + blob.size))]);
    for (let byte = 0; byte < theirs.length; byte++) if (theirs[byte] !== ours[byte]) return false;
    at += blob.size;
  }
  return file.size <= at;
}

/** Whether some lines, taken as an extract, have nothing wrong in them. */
async function areAsSealed(blobs: Blob[]): Promise<boolean> {
  const extract: Snapshot = { chunks: blobs.map((blob) => ({ blob })), underWay: [] };
  return (await verifyJournal(extract, {}, readerOnThisThread(webDigest))).verdict !== 'broken';
}
