// The one step of an import that takes the journal's lock. The page does it, while the import's worker goes on.
import { jsonText } from '../../core/journal/canonical';
import { type Layout, writeChange } from './append';
import { type StoredState } from './database';
import { withJournalLock } from './locks';
import { hashInForce } from './policies';
import { readState } from './state';

/** Imported records that were decided by the policy of hash `policy`, and sealed to follow `before`. */
export interface ReadyBatch {
  policy: string;
  before: StoredState;
  after: StoredState;
  layout: Layout;
}

/** False, and nothing is written, if the journal or the policy has changed since. The caller holds the lock. */
export async function writeBatch({ policy, before, after, layout }: ReadyBatch): Promise<boolean> {
  const [state, inForce] = await Promise.all([readState(), hashInForce()]);
  if (inForce !== policy || jsonText(state) !== jsonText(before)) return false;
  await writeChange({ state: after, sealed: [], pending: [], ended: [], questions: [] }, [], layout);
  return true;
}

export const commitBatch = (batch: ReadyBatch) => withJournalLock(() => writeBatch(batch));
