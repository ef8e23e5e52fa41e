import type { ProofCheck } from '../../core/certificate/check-proofs';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import type { Evidence, Link } from '../../core/journal/verify';
import { type Columns, createColumns, type Damage, fingerprint, packCondition, RowFlag } from './rows';

/** What one line says of itself, and what is wrong with it alone. */
export interface LineNote {
  /** Counted from 0 in its chunk. */
  line: number;
  damage?: Damage;
  claims?: Partial<Link>;
  /** For a record that matches its hash: the hash of its policy, and what came of checking any proofs. */
  policy?: string;
  proofs?: ProofCheck;
}

export interface PolicyUse {
  /** The first row that names the policy, and how many do. */
  row: number;
  count: number;
}

/** What blame needs of one chunk, small enough to keep for every chunk of a journal. */
export interface ChunkNotes {
  columns: Columns;
  firstPrev?: string;
  lastHash?: string;
  policies: Map<string, PolicyUse>;
  /** How many records had their proofs checked, and how many steps could not be. */
  proved: number;
  uncheckedSteps: number;
  /** By row, for the first few with `RowFlag.wrongProof`. */
  whyWrong: Map<number, string>;
}

const MOST_REASONS = 20;
const LONGEST_REASON = 300;

export function noteLines(lines: LineNote[], { chain, checkpoint }: Evidence): ChunkNotes {
  const { start, head } = chain ?? EMPTY_CHAIN;
  const columns = createColumns(lines.length);
  const notes: ChunkNotes = {
    columns,
    firstPrev: lines[0]?.claims?.prev,
    lastHash: lines.at(-1)?.claims?.hash,
    policies: new Map(),
    proved: 0,
    uncheckedSteps: 0,
    whyWrong: new Map(),
  };

  lines.forEach(({ line, damage, claims: { seq, hash, prev } = {}, policy, proofs }, row) => {
    let flags = 0;
    if (seq !== undefined) flags |= RowFlag.claimsNumber;
    if (prev !== undefined && prev === lines[row - 1]?.claims?.hash) flags |= RowFlag.follows;
    if (seq === start.seq && prev === start.prev) flags |= RowFlag.holdsStart;
    if (seq === head.seq && hash === head.hash) flags |= RowFlag.holdsHead;
    if (checkpoint && seq === checkpoint.seq && hash === checkpoint.hash) flags |= RowFlag.holdsCheckpoint;

    if (policy !== undefined && seq !== undefined && seq >= start.seq) {
      const use = notes.policies.get(policy);
      if (use) use.count++;
      else notes.policies.set(policy, { row, count: 1 });
    }
    if (proofs) {
      notes.proved++;
      notes.uncheckedSteps += proofs.unchecked;
      const [why] = proofs.wrong;
      if (why !== undefined) flags |= RowFlag.wrongProof;
      if (why !== undefined && notes.whyWrong.size < MOST_REASONS)
        notes.whyWrong.set(row, why.slice(0, LONGEST_REASON));
    }

    if (seq !== undefined) columns.claimed[row] = seq;
    if (hash !== undefined) columns.hash[row] = fingerprint(hash);
    if (prev !== undefined) columns.prev[row] = fingerprint(prev);
    columns.line[row] = line;
    columns.condition[row] = packCondition(damage ?? 'intact');
    columns.flags[row] = flags;
  });
  return notes;
}
