import type { Masking } from '../core/call/path';
import type { Snapshot } from '../core/journal/source';
import type { Filter } from '../journal/search/filter';
import type { JobControl } from './runner';
import { withWorker } from './threads';

/** A policy for the calls that pass the filter. It has no text if none of them succeeded. */
export function draftFromJournal(
  { chunks }: Snapshot,
  { filter, masking }: { filter?: Filter; masking?: Masking },
  { signal, progress }: JobControl,
): Promise<{ text?: string; calls: number }> {
  return withWorker('draft', { signal }, async (worker) => {
    for (const [index, { blob }] of chunks.entries()) {
      await worker.read(blob, filter);
      progress(index + 1, chunks.length);
    }
    return worker.draft(masking);
  });
}
