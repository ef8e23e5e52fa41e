// Checking a studio's own journal, and keeping what was found until a later check finds otherwise.
import type { Checkpoint } from '../journal/chain';
import { type Trust, type Verification, verifyJournal } from '../journal/verify-journal';
import {
  type Damage,
  type Edit,
  type Findings,
  hasNewDoubts,
  type JournalStore,
  type OwnSnapshot,
  type SnapshotReader,
  type Stored,
} from './journal-store';

/** The checkpoints that were given for a studio's own journal are part of every verdict on it. */
export function verifyOwn<Explanation extends Findings>(
  snapshot: OwnSnapshot,
  trust: Omit<Trust, 'remembered'>,
  reader: SnapshotReader<Explanation>,
) {
  return verifyJournal(snapshot, { ...trust, remembered: snapshot.notes.checkpoints }, reader);
}

export function damageOf<Explanation>(
  { verdict, soundThrough, explanation }: Verification & { explanation: Explanation },
  time: string,
): Damage<Explanation> | undefined {
  return verdict === 'broken' ? { id: crypto.randomUUID(), time, soundThrough, result: explanation } : undefined;
}

/** The checkpoints to remember once `given` has been checked. One that is too old can never say anything. */
export function remembering(
  known: Checkpoint[] = [],
  given: Checkpoint | undefined,
  { checkpoint }: Pick<Verification, 'checkpoint'>,
) {
  const isNew = given && !known.some(({ seq, hash }) => seq === given.seq && hash === given.hash);
  return isNew && checkpoint?.state !== 'too-old' ? [...known, { seq: given.seq, hash: given.hash }] : known;
}

/**
 * Stores what came of verifying `snapshot`, and gives the damage that then stands. A check clears only the damage
 * that its snapshot knew of, so a slow "whole" leaves a newer "broken" as it is.
 */
export async function recordCheck(
  store: JournalStore,
  snapshot: OwnSnapshot,
  verification: Verification & { explanation: Findings },
  { checkpoint, now: time }: { checkpoint?: Checkpoint; now: string },
): Promise<Damage | undefined> {
  let damage: Damage | undefined = damageOf(verification, time);
  // A checkpoint that is given to a studio which never had a record is another journal's.
  if (checkpoint && !snapshot.hasLines && snapshot.state.chain.head.seq === 0) return damage;
  await store.commit(snapshot.state.generation, (now: Stored): Edit => {
    const standing = hasNewDoubts(now, snapshot) ? now.notes.damage : undefined;
    if (standing && standing.soundThrough <= (damage?.soundThrough ?? Infinity)) damage = standing;
    const changed = damage?.result.changed.length ? damage.result.changed : undefined;
    return {
      state: String(changed) === String(now.state.changed) ? undefined : { ...now.state, changed },
      notes: { damage, checkpoints: remembering(now.notes.checkpoints, checkpoint, verification) },
    };
  });
  return damage;
}

/** For checkpoints that were another journal's, or were mistyped. */
export function forgetCheckpoints(store: JournalStore, generation: number, unwanted: (each: Checkpoint) => boolean) {
  return store.commit(generation, ({ notes }) => ({
    notes: { checkpoints: notes.checkpoints?.filter((each) => !unwanted(each)) },
  }));
}
