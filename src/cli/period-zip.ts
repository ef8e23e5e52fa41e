import { dayOf } from '../core/journal/chain';
import { recordsIn } from '../core/journal/lines';
import { periodCompanions } from '../journal/evidence/period';
import { receiptFromFiles } from '../journal/evidence/receipt-from-files';
import { aboutPeriodZip, bytesWithin, policiesWithin, type Stretch } from '../journal/report/period-lines';
import { byDay, dayFileName, dayOfFile } from '../storage/folder/folder';
import { writeZip } from '../storage/folder/zip-archive';
import { chunksOf, type Folder } from './folder';
import { nodeHashBytes } from './node-digest';
import { Misuse, warn } from './output';
import { fileAt, temporaryFile } from './staged-file';
import { LF } from '../core/text/lines';
import { zipEntries } from '../storage/folder/zip-entries';

/** Writes a period's lines, their policies and, if the journal is signed, a receipt for the last. */
export async function writePeriodZip(
  folder: Folder,
  stretch: Stretch | undefined,
  calls: number,
  path: string,
): Promise<void> {
  if (!stretch) throw new Misuse(`No record is in the period, so ${path} was not written.`);
  const [first, last] = [stretch.first.record, stretch.last.record];
  const isSigned = folder.signed?.checkpoint !== undefined;
  const receipt = isSigned
    ? await receiptFromFiles(folder.signed, chunksOf(folder.files), last.seq, nodeHashBytes)
    : undefined;
  const companions = {
    policies: policiesWithin(stretch, folder.policies),
    ...periodCompanions(folder, first, last, receipt),
  };
  const entries = zipEntries(await dayFiles(folder, stretch), companions);
  await writeZip(entries, fileAt(path), () => undefined);
  warn(aboutPeriodZip(stretch, calls, isSigned));
}

async function dayFiles({ files }: Folder, stretch: Stretch): Promise<[string, Blob][]> {
  const staged = temporaryFile();
  const chunks: { day?: string; start: number; end: number }[] = [];
  let number = 0;
  for await (const { bytes, file } of chunksOf(files)) {
    const within = bytesWithin(stretch, number++);
    if (!within) continue;
    const [lines, start] = [bytes.subarray(...within), staged.size];
    staged.append(lines);
    if (lines.at(-1) !== LF) staged.append(Uint8Array.of(LF));
    const [record] = recordsIn(lines);
    chunks.push({ day: file.day ?? (record && dayOfFile(dayFileName(dayOf(record.time)))), start, end: staged.size });
  }
  const all = await staged.close();
  return Array.from(byDay(chunks), ([day, held]) => [day, all.slice(held[0]?.start, held.at(-1)?.end)]);
}
