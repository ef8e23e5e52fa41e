import type { Change, FiledPolicy, Store } from '../../core/guard/store';
import { writeChange } from './append';
import { readApprovals } from './approvals';
import { type StoredState } from './database';
import { ownHistory } from './history-source';
import { withJournalLock } from './locks';
import { questionDeliveries } from './outbox';
import { findCalls, pendingCalls } from './pending';
import { filedPolicy, policyInForce } from './policies';
import { readState } from './state';

/** The guard's store in IndexedDB. */
export class IndexedDbStore implements Store {
  /** Kept so that it is parsed once. */
  private inForce?: FiledPolicy;

  /** `linkTo` gives the address of a waiting call's question, for the webhooks that tell of it. */
  constructor(private readonly linkTo: (id: string) => string) {}

  exclusive = withJournalLock;
  state = readState;
  history = ownHistory;
  find = findCalls;
  pendingCalls = pendingCalls;
  approvals = async () => (await readApprovals()).approvals;

  async policy(hash?: string): Promise<FiledPolicy> {
    if (hash === undefined) return (this.inForce = await policyInForce(this.inForce));
    return hash === this.inForce?.hash ? this.inForce : filedPolicy(hash);
  }

  write(change: Change<StoredState>): Promise<void> {
    const questions = change.questions.flatMap(({ call, webhooks }) =>
      questionDeliveries(webhooks, call, this.linkTo(call.draft.id)),
    );
    return writeChange(change, questions);
  }
}
