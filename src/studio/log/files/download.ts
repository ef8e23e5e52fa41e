import { StorageFull } from '../../../core/guard/store';
import type { Snapshot } from '../../../core/journal/source';
import { type Stage, withStage } from '../../../storage/indexeddb/staging';
import { joinBlobs } from '../../../jobs/join-blobs';
import type { JobControl } from '../../../jobs/runner';
import { KEPT_MS, saveFile } from '../../kit/save-file';

/** A name that begins `okay-guard-matches-` tells the check that a file's gaps are a filter's work. */
type Scope = 'journal' | 'matches';

export type LinesForm = 'jsonl' | 'csv';

export const blobsOf = ({ chunks }: Snapshot) => chunks.map(({ blob }) => blob);

/** Each chunk is whole lines, the last LF included. The page never holds them. */
export async function downloadLines(chunks: Blob[], form: LinesForm, scope: Scope, control: JobControl): Promise<void> {
  const name = fileName(scope, form);
  if (form === 'jsonl') saveFile(await joinBlobs(chunks, 'application/jsonl'), name);
  else {
    const { makeCsv } = await import('../../../jobs/csv');
    await saveStaged(chunks, name, 'text/csv', (stage) => makeCsv(chunks, stage, control));
  }
}

export async function downloadZip(
  snapshot: Snapshot,
  control: JobControl,
  name = fileName('journal', 'zip'),
): Promise<void> {
  const { makeZip } = await import('../../../jobs/zip');
  await saveStaged(blobsOf(snapshot), name, 'application/zip', (stage) => makeZip(snapshot, stage, control));
}

/** What is made from `chunks` is taken to need about as much room as they do. */
function saveStaged(chunks: Blob[], name: string, type: string, make: (stage: Stage) => Promise<Blob>): Promise<void> {
  const bytes = chunks.reduce((sum, { size }) => sum + size, 0);
  const save = async (stage: Stage) => {
    saveFile(new Blob([await make(stage)], { type }), name);
    setTimeout(stage.release, KEPT_MS);
  };
  // A download is the way out of a full storage, so it is then made in memory.
  return withStage(bytes, save).catch((error: unknown) => {
    if (error instanceof StorageFull) return withStage(0, save);
    throw error;
  });
}

function fileName(scope: Scope, extension: string): string {
  return `okay-guard-${scope}-${new Date().toISOString().slice(0, 10)}.${extension}`;
}
