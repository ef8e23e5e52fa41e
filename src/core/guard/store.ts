// What the guard needs of storage. A store decides nothing: it locks, reads, and writes a change whole or not at all.
import type { Approval } from '../approvals/approvals';
import type { Draft } from '../journal/record';
import type { Sealed } from '../journal/seal';
import type { Basis, JournalState } from '../journal/state';
import type { HistorySource } from '../policy/history/source';
import type { Policy } from '../policy/policy';

/** A policy with the hash that its text is filed under. */
export interface FiledPolicy {
  policy: Policy;
  hash: string;
}

/** A call that has been decided and has no record yet. It holds only what may be stored. */
export interface PendingCall {
  /** `asking` a person, or `sending` with a ticket. */
  stage: 'asking' | 'sending';
  /** The record that it gets if nothing more is heard of it. Until then `outcome` and `webhooks` are not yet true. */
  draft: Draft;
  /** The tab that last wrote it. */
  owner: string;
  /** When the time for a person's answer, or for a remote agent's report, runs out: milliseconds since 1970. */
  deadline?: number;
  remote?: RemoteTerms;
}

/** What is kept of the message of an agent that runs elsewhere, until its call has a record. */
export interface RemoteTerms {
  /** A hash of the caller's `via` and its id for the call. */
  key: string;
  /** Hashes of the call as it was asked and as it was allowed, by which a repeat is told from another call. */
  asked: string;
  allowed?: string;
  /** Hashes of the caller's `via` with its agent, and with its agent and run. A record's names may be masked. */
  agent: string;
  run?: string;
  editable: boolean;
  /** When the caller stops waiting. */
  deadline?: number;
  /** When it last asked. A note that it gave up before then is out of date. */
  received?: number;
  /** How many of its asks were answered `allow` and not taken back, if not just one. */
  allows?: number;
}

/** What is kept of a remote call once it has a record, so that a repeated message gets the same answer. */
export interface EndedRemoteCall extends Pick<RemoteTerms, 'key' | 'agent'> {
  seq: number;
  hash: string;
  time: string;
  /** False if it is known not to have been sent. */
  ticketed: boolean;
  /** What ended it, unless its caller's report did. */
  reason?: string;
  /** As in its terms. It is dropped if the call held a secret. */
  asked?: string;
}

/** What is stored under a call's key. At most one of the two is. */
export interface Found {
  pending?: PendingCall;
  endedCall?: EndedRemoteCall;
}

/** The name by which a call is found: its caller's key if it is remote, and else its own id. */
export function keyOf({ remote, draft }: Pick<PendingCall, 'remote' | 'draft'>): string {
  return remote?.key ?? draft.id;
}

export interface Change<State extends JournalState = JournalState> {
  /** The transaction compares this first, with `requireBasis`. */
  basis: Basis;
  /** The state after the change. */
  state: State;
  /** Each is added to the journal, its pending call is dropped, and its webhooks are queued. */
  sealed: Sealed[];
  /** Each is added, or replaces the one of its id. */
  pending: PendingCall[];
  ended: EndedRemoteCall[];
  /** Calls that have just begun to wait for a person, and the webhooks to tell. */
  questions: { call: PendingCall; webhooks: string[] }[];
  /** If set, these replace the remembered approvals. */
  approvals?: Approval[];
}

/** A write failed for want of room, so a smaller one may succeed. */
export class StorageFull extends Error {}

export interface Store {
  /** Runs `work` while no other tab or worker may change the journal or the policy in force. */
  exclusive<T>(work: () => Promise<T>): Promise<T>;
  state(): Promise<JournalState>;
  /** The policy filed under `hash`, or else the one in force. It rejects if that is missing, altered or invalid. */
  policy(hash?: string): Promise<FiledPolicy>;
  /** One result for each key, in order. */
  find(keys: string[]): Promise<Found[]>;
  /** Every tab's, oldest first. */
  pendingCalls(): Promise<PendingCall[]>;
  /** Oldest first. They were given in this journal, and their rules have been in force ever since. */
  approvals(): Promise<Approval[]>;
  /** Where the calls that a policy counts are read from. */
  readonly history: HistorySource;
  /** Resolves once all of the change is durable. If it rejects, none of it was written. */
  write(change: Change): Promise<void>;
}
