import { byDay, type Found } from '../storage/folder/folder';
import type { Snapshot } from '../core/journal/source';
import type { Stage } from '../storage/indexeddb/staging';
import { joinBlobs } from './join-blobs';
import { nextTask } from './next-task';
import type { JobControl } from './runner';
import { withWorker } from './threads';
import { zipEntries } from '../storage/folder/zip-entries';

export async function makeZip(snapshot: Snapshot, stage: Stage, control: JobControl): Promise<Blob> {
  const days: [string, Blob][] = [];
  for (const [day, lines] of byDay(snapshot.chunks)) {
    days.push([day, await joinBlobs(lines.map(({ blob }) => blob))]);
    await nextTask();
  }
  const files = zipEntries(days, snapshot);
  return withWorker('zip', control, (worker) => worker.write(files, stage.name, control.progress));
}

export function unzipJournal(zip: File, stage: Stage, control: JobControl): Promise<Found<Blob>> {
  return withWorker('zip', control, async (worker) => worker.read(zip, stage.name, control.progress));
}
