import { type Approval, approvalsUnder } from '../../core/approvals/approvals';
import { sha256 } from '../../core/call/sha256';
import {
  type Change,
  type FiledPolicy,
  type Found,
  keyOf,
  type PendingCall,
  type EndedRemoteCall,
  type Store,
} from '../../core/guard/store';
import { dayOf } from '../../core/journal/chain';
import type { Sealed } from '../../core/journal/seal';
import { FIRST_STATE, type JournalState, requireBasis } from '../../core/journal/state';
import type { HistorySource } from '../../core/policy/history/source';
import type { Policy } from '../../core/policy/policy';

/** All that a `MemoryStore` holds. A write replaces it, so a write that fails leaves the old one. */
interface Contents {
  state: JournalState;
  sealed: Sealed[];
  pending: Map<string, PendingCall>;
  ended: Map<string, EndedRemoteCall>;
  approvals: Approval[];
  /** What would be posted, by the id of its call. */
  outbox: { id: string; webhook: string; about: 'record' | 'question' }[];
}

const noSegments = () => Promise.reject(new Error('A store in memory has no segments.'));

/** The plainest `Store`. Guards that share one behave as tabs that share a database do. */
export class MemoryStore implements Store {
  contents: Contents = {
    state: FIRST_STATE,
    sealed: [],
    pending: new Map(),
    ended: new Map(),
    outbox: [],
    approvals: [],
  };
  readonly policies = new Map<string, FiledPolicy>();
  private inForce = '';
  private lock: Promise<unknown> = Promise.resolve();

  /** `beforeEachStep` is called before each step of a write, and fails the write by throwing. */
  constructor(private readonly beforeEachStep: () => void = () => undefined) {}

  async putInForce(policy: Policy): Promise<void> {
    const hash = await sha256(policy.text);
    await this.exclusive(async () => {
      this.contents.approvals = await approvalsUnder(policy, this.contents.approvals);
      this.policies.set((this.inForce = hash), { policy, hash });
    });
  }

  exclusive<T>(work: () => Promise<T>): Promise<T> {
    const done = this.lock.then(work);
    this.lock = done.catch(() => undefined);
    return done;
  }

  state(): Promise<JournalState> {
    return Promise.resolve(this.contents.state);
  }

  policy(hash = this.inForce): Promise<FiledPolicy> {
    const filed = this.policies.get(hash);
    return filed ? Promise.resolve(filed) : Promise.reject(new Error('The policy is missing.'));
  }

  find(keys: string[]): Promise<Found[]> {
    const { pending, ended } = this.contents;
    const byKey = new Map([...pending.values()].map((call) => [keyOf(call), call]));
    return Promise.resolve(keys.map((key) => ({ pending: byKey.get(key), endedCall: ended.get(key) })));
  }

  pendingCalls(): Promise<PendingCall[]> {
    return Promise.resolve([...this.contents.pending.values()]);
  }

  approvals(): Promise<Approval[]> {
    return Promise.resolve(this.contents.approvals);
  }

  /** All of the journal is its tail. */
  readonly history: HistorySource = {
    read: ({ seq }) => {
      const { state, sealed, pending } = this.contents;
      const newer = sealed.filter(({ record }) => record.seq > seq);
      const tail = newer.map(({ record, line }) => ({ seq: record.seq, day: dayOf(record.time), line }));
      return Promise.resolve({ state, segments: [], tail, pending: [...pending.values()].map(({ draft }) => draft) });
    },
    outline: noSegments,
    records: noSegments,
  };

  write(change: Change): Promise<void> {
    return new Promise((resolve) => {
      const { state, sealed, pending, ended, outbox } = this.contents;
      requireBasis({ state, policy: this.inForce }, change.basis);
      const next = {
        state: change.state,
        sealed: [...sealed],
        pending: new Map(pending),
        ended: new Map(ended),
        outbox: [...outbox],
        approvals: change.approvals ?? this.contents.approvals,
      };
      const steps = [
        ...change.sealed.flatMap(({ record, line }) => [
          () => next.sealed.push({ record, line }),
          () => next.pending.delete(record.id),
          ...record.webhooks.map((webhook) => () => next.outbox.push({ id: record.id, webhook, about: 'record' })),
        ]),
        ...change.pending.map((call) => () => next.pending.set(call.draft.id, call)),
        ...change.ended.map((endedCall) => () => next.ended.set(endedCall.key, endedCall)),
        ...change.questions.flatMap(({ call, webhooks }) =>
          webhooks.map((webhook) => () => next.outbox.push({ id: call.draft.id, webhook, about: 'question' })),
        ),
        () => (this.contents = next),
      ];
      for (const step of steps) {
        this.beforeEachStep();
        step();
      }
      resolve();
    });
  }
}
