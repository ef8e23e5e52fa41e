// A journal's running state, and the comparison that every commit begins with.
import { type Chain, EMPTY_CHAIN } from './chain';

/** The first and last number of some consecutive records. */
export type Span = [first: number, last: number];

/** It changes only in the transaction that makes the change which it describes. */
export interface JournalState {
  /** Goes up whenever a restore or a new journal takes this one's place. What was read under another is void. */
  generation: number;
  chain: Chain;
  /** The last ticket given out. Each call that may be sent takes the next one. */
  ticket: number;
  /** How many turns calls have had since the last record was sealed. Absent for none. */
  turns?: number;
  /** The latest time of any live decision or record, so that neither follows a clock that was set back. */
  clock?: string;
  /** The records that the last check found changed. No decision may count on what they say. */
  changed?: Span[];
}

export const FIRST_STATE: JournalState = { generation: 0, chain: EMPTY_CHAIN, ticket: 0 };

/** What was planned no longer fits the journal, and nothing of it was written. */
export class Outdated extends Error {}

export function requireGeneration({ generation }: JournalState, planned: number): void {
  if (generation !== planned) throw new Outdated('Another journal has taken the place of the one that this was for.');
}

/** What some decisions and their records rest on. `policy` is the hash of the one in force, if they asked for that. */
export interface Basis {
  state: JournalState;
  policy?: string;
}

/** Throws unless all of `planned` still holds. A stored state that is behind it is a damaged one, being put right. */
export function requireBasis(stored: Basis, planned: Basis): void {
  const [now, then] = [stored.state, planned.state];
  requireGeneration(now, then.generation);
  const holds =
    now.chain.start.seq === then.chain.start.seq &&
    now.chain.head.seq <= then.chain.head.seq &&
    now.ticket <= then.ticket &&
    String(now.changed) === String(then.changed) &&
    (planned.policy === undefined || planned.policy === stored.policy);
  if (!holds) throw new Outdated('The journal or its policy changed while this was being decided. Try again.');
}
