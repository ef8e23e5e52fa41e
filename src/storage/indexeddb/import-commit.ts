// The one step of an import that takes the journal's lock. The page does it, while the import's worker goes on.
import { Outdated, requireGeneration } from '../../core/journal/state';
import { type Layout, writeChange } from './append';
import { type StoredState } from './database';
import { withJournalLock } from './locks';
import { readState } from './state';

/** Imported records that were decided by the policy of hash `policy`, and sealed to follow `before`. */
export interface ReadyBatch {
  policy: string;
  before: StoredState;
  after: StoredState;
  layout: Layout;
}

/** False, and nothing is written, if the journal or the policy has changed since. Rejects if the journal was replaced. */
export async function writeBatch({ policy, before, after, layout }: ReadyBatch): Promise<boolean> {
  try {
    const basis = { state: before, policy };
    await writeChange({ basis, state: after, sealed: [], pending: [], ended: [], questions: [] }, [], layout);
    return true;
  } catch (error) {
    if (!(error instanceof Outdated)) throw error;
    requireGeneration(await readState(), before.generation);
    return false;
  }
}

export const commitBatch = (batch: ReadyBatch) => withJournalLock(() => writeBatch(batch));
