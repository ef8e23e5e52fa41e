import type { Masking } from '../../core/call/path';
import type { Snapshot } from '../../core/journal/source';
import type { Filter } from '../../journal/search/filter';
import type { DraftWorker } from './draft.worker';
import { type JobControl, withPool } from '../../jobs/pool';

const spawn = () => new Worker(new URL('./draft.worker.ts', import.meta.url), { type: 'module' });

type Drafted = ReturnType<DraftWorker['draft']>;

/** A policy for the calls that pass the filter. It has no text if none of them succeeded. */
export function draftFromJournal(
  { chunks }: Snapshot,
  { filter, masking }: { filter?: Filter; masking?: Masking },
  { signal, progress }: JobControl,
): Promise<Drafted> {
  return withPool<DraftWorker, Drafted>(spawn, { signal, most: 1 }, async ({ workers: [worker] }) => {
    if (!worker) throw new Error('A worker did not start.');
    for (const [index, { blob }] of chunks.entries()) {
      await worker.read(blob, filter);
      progress(index + 1, chunks.length);
    }
    return worker.draft(masking);
  });
}
