// What a full check found of a chunk with no fault, so that a later check of the same bytes need not parse them.
import type { Evidence, Link } from '../../core/journal/verify';
import type { ChunkNotes } from '../findings/notes';
import { createColumns, RowFlag } from '../findings/rows';
import type { ChunkCheck } from './check-chunk';

/** Records `first` to `last`, each linked to the one before, and each following its policy. */
export interface SoundChunk extends Pick<ChunkNotes, 'policies' | 'proved' | 'uncheckedSteps'> {
  first: Link;
  last: Link;
}

/** Undefined unless all of the chunk was checked against its policies, and nothing was found. */
export function soundChunk({ checked, notes }: ChunkCheck, { chain, policies }: Evidence): SoundChunk | undefined {
  if (checked.kind !== 'linked' || !chain || !policies || checked.first.seq < chain.start.seq) return undefined;
  const { proved, uncheckedSteps } = notes;
  return { first: checked.first, last: checked.last, policies: notes.policies, proved, uncheckedSteps };
}

/**
 * What `checkChunk` would give for the same bytes, but that its notes are too thin to blame a fault with.
 * Undefined if the evidence asks anything of the chunk that only its lines can tell.
 */
export function checkAgain(sound: SoundChunk, evidence: Evidence): ChunkCheck | undefined {
  const { chain, policies, checkpoint, watched = [], wantsHashes } = evidence;
  if (!chain || !policies || checkpoint || watched.length > 0 || wantsHashes) return undefined;
  const { first, last, ...found } = sound;
  const { start, head } = chain;
  const holdsStart = first.seq === start.seq && first.prev === start.prev;
  const holdsHead = last.seq === head.seq && last.hash === head.hash;
  if (first.seq <= start.seq && !holdsStart) return undefined;
  if (first.seq <= head.seq && head.seq <= last.seq && !holdsHead) return undefined;
  if (![...found.policies.keys()].every((hash) => policies.sound.has(hash))) return undefined;

  const count = last.seq - first.seq + 1;
  const columns = createColumns(count);
  for (let row = 0; row < count; row++) {
    columns.claimed[row] = first.seq + row;
    columns.line[row] = row;
    columns.flags[row] =
      RowFlag.claimsNumber |
      (row > 0 ? RowFlag.follows : 0) |
      (row === 0 && holdsStart ? RowFlag.holdsStart : 0) |
      (row === count - 1 && holdsHead ? RowFlag.holdsHead : 0);
  }
  return {
    checked: { kind: 'linked', first, last, holdsCheckpoint: false },
    notes: { ...found, columns, firstPrev: first.prev, lastHash: last.hash, whyWrong: new Map() },
    found: [],
    hashes: [],
  };
}
