import { CHAIN_FILE, printChain } from '../storage/folder/chain-file';
import {
  byDay,
  dayFileName,
  type Found,
  JOURNAL_FOLDER,
  POLICIES_FOLDER,
  policyFileName,
} from '../storage/folder/folder';
import type { Snapshot } from '../core/journal/source';
import { signedFileEntries } from '../core/signing/signed-files';
import type { Stage } from '../storage/indexeddb/staging';
import { joinBlobs } from './join-blobs';
import { nextTask } from './next-task';
import type { JobControl } from './runner';
import { withWorker } from './threads';

/** The `journal/` folder as a zip. What the journal came without, `chain.json` or `policies/`, is not made up. */
export async function makeZip(
  { chunks, chain, policies, signed }: Snapshot,
  stage: Stage,
  control: JobControl,
): Promise<Blob> {
  const files = new Map<string, Blob>();
  const add = (path: string, content: BlobPart[]) => files.set(`${JOURNAL_FOLDER}/${path}`, new Blob(content));
  add('', []);
  for (const [day, lines] of byDay(chunks)) {
    add(dayFileName(day), [await joinBlobs(lines.map(({ blob }) => blob))]);
    await nextTask();
  }
  if (policies) add(`${POLICIES_FOLDER}/`, []);
  for (const [hash, text] of policies ?? []) add(`${POLICIES_FOLDER}/${policyFileName(hash)}`, [text]);
  if (chain) add(CHAIN_FILE, [printChain(chain)]);
  for (const [name, text] of signedFileEntries(signed)) add(name, [text]);
  return withWorker('zip', control, (worker) => worker.write(files, stage.name, control.progress));
}

export function unzipJournal(zip: File, stage: Stage, control: JobControl): Promise<Found<Blob>> {
  return withWorker('zip', control, async (worker) => worker.read(zip, stage.name, control.progress));
}
