// Puts everything that reads or changes calls in one order, across all tabs. Each piece of work gets a turn, in which
// what it reads stays true until what it returns is durable. Turns that wait together share one lock and one write.
import { type Approval, isCurrent } from '../approvals/approvals';
import type { Draft, JournalRecord } from '../journal/record';
import { sealAfter } from '../journal/seal';
import type { JournalState } from '../journal/state';
import type { History } from '../policy/history';
import { HistoryLoader } from '../policy/history/loader';
import type { GuardDeps } from './deps';
import { ClockLeap, journalTime } from './journal-time';
import { newsOf } from './open-call';
import type { Change, FiledPolicy, Found, PendingCall, EndedRemoteCall } from './store';

/** Keeps one hold of the lock, and one task of the page, short. */
const MOST_IN_BATCH = 200;

/** A waiting call is decided again by the policy that asked, so a few policies' histories are kept. */
const HISTORIES_KEPT = 3;

/** What a decision may rely on. */
export interface DecisionContext {
  /** Whatever else a tab remembers of the journal holds only while this is the same. */
  generation: number;
  filed: FiledPolicy;
  /** It holds every call that has a ticket. */
  history: History;
  /** The last ticket given out. */
  seen: number;
  /** The number of the last record. Only outcomes up to it are known. */
  sealed: number;
  /** How many turns calls have had since that record. */
  turn: number;
  /** Never before an earlier turn's. */
  time: string;
}

export interface Turn extends Found {
  /** For deciding a call of `run` by the given policy, or else by the one in force. */
  context(run: string | undefined, filed?: FiledPolicy): Promise<DecisionContext>;
  /** The remembered approvals that have not ended, oldest first. */
  approvals: () => Promise<Approval[]>;
}

/** What a turn wants written: a call to keep as pending, a record to seal, or neither. */
export interface Writes {
  keep?: Omit<PendingCall, 'owner'>;
  /** The webhooks to tell that the call in `keep` waits for a person. */
  notify?: string[];
  seal?: Draft;
  endedCall?: Omit<EndedRemoteCall, 'seq' | 'hash' | 'time'>;
  /** What the remembered approvals are to be from now on. */
  approvals?: Approval[];
}

export type Step<T> = Writes & { result: T };

export interface Done<T> {
  result: T;
  record?: JournalRecord;
}

interface Job {
  key: string | undefined;
  work(turn: Turn): Promise<Step<unknown>>;
  resolve(done: Done<unknown>): void;
  reject(error: unknown): void;
}

/** Seals `drafts` behind the head, and gives the state that follows them and the `pending` calls. */
export async function changeOf<State extends JournalState>(
  state: State,
  time: string,
  drafts: Draft[],
  pending: PendingCall[] = [],
  seal = sealAfter,
): Promise<Change<State>> {
  const sealed = await seal(state.chain.head, drafts, time);
  const last = sealed.at(-1)?.record;
  const chain = last ? { ...state.chain, head: { seq: last.seq, hash: last.hash } } : state.chain;
  const written = [...drafts, ...pending.map((call) => call.draft)];
  const ticket = written.reduce((greatest, { outcome }) => Math.max(greatest, outcome.ticket ?? 0), state.ticket);
  const { turns = 0, ...rest } = state;
  const counted = !last && turns + pending.length > 0 && { turns: turns + pending.length };
  const next = { ...rest, chain, ticket, clock: time, ...counted } as State;
  return { basis: { state }, state: next, sealed, pending, ended: [], questions: [] };
}

export class Sequencer {
  private queue: Job[] = [];
  private working = false;
  private readonly histories = new Map<string, HistoryLoader>();

  constructor(private readonly deps: Pick<GuardDeps, 'store' | 'clock' | 'tab' | 'confirmClock' | 'tellApprover'>) {}

  /**
   * Gives `work` a turn, with what is stored under `key`, and resolves once its step is durable. If it rejects,
   * nothing of that step was written. `work` is run again if the write that it shared with others fails.
   */
  run<T>(key: string | undefined, work: (turn: Turn) => Promise<Step<T>>): Promise<Done<T>> {
    return new Promise((resolve, reject) => {
      this.queue.push({ key, work, resolve: resolve as Job['resolve'], reject });
      void this.drain();
    });
  }

  /** As `run`, for work that has no result. Gives the record that it sealed, if any. */
  async write(
    key: string | undefined,
    work: (turn: Turn) => Writes | Promise<Writes>,
  ): Promise<JournalRecord | undefined> {
    return (await this.run(key, async (turn) => ({ ...(await work(turn)), result: undefined }))).record;
  }

  /** Reads the history that the policy in force needs, outside the lock, so that the next call does not wait for it. */
  async warmUp(): Promise<void> {
    const [state, filed] = await Promise.all([this.deps.store.state(), this.deps.store.policy()]);
    await this.historyOf(filed).prepare(state, [{ time: new Date(this.deps.clock.now()).toISOString() }]);
  }

  private async drain(): Promise<void> {
    if (this.working) return;
    this.working = true;
    while (this.queue.length > 0) {
      let batch: Job[] | undefined;
      await this.attempt(() => (batch ??= this.nextBatch()));
    }
    this.working = false;
  }

  /** A batch has one job for a call at most, so what was found for that call is still true in its turn. */
  private nextBatch(): Job[] {
    const keys = this.queue.slice(0, MOST_IN_BATCH).map(({ key }) => key);
    const repeated = keys.findIndex((key, at) => key !== undefined && keys.indexOf(key) < at);
    return this.queue.splice(0, repeated < 0 ? keys.length : repeated);
  }

  /** Settles every job of the batch, which is taken only once the lock has come. */
  private async attempt(take: () => Job[]): Promise<void> {
    try {
      await this.deps.store.exclusive(() => this.commit(take()));
    } catch (error) {
      // They may have been told of calls that were not stored.
      this.histories.clear();
      const jobs = take();
      if (error instanceof ClockLeap) {
        if (await this.deps.confirmClock().catch(() => false)) return this.attempt(take);
      } else if (jobs.length > 1) {
        // One call that cannot be stored must not fail the others.
        const half = Math.ceil(jobs.length / 2);
        await this.attempt(() => jobs.slice(0, half));
        return this.attempt(() => jobs.slice(half));
      }
      for (const job of jobs) job.reject(error);
    }
  }

  private async commit(jobs: Job[]): Promise<void> {
    const { store, clock, tab } = this.deps;
    const keys = jobs.flatMap(({ key }) => key ?? []);
    const [state, found, owner] = await Promise.all([store.state(), store.find(keys), tab()]);
    const time = journalTime(state, clock.now());
    const pending: PendingCall[] = [];
    const questions: Change['questions'] = [];
    const drafts: Draft[] = [];
    let seen = state.ticket;
    let inForce: FiledPolicy | undefined;

    const context: Turn['context'] = async (run, given) => {
      const filed = given ?? (inForce ??= await store.policy());
      const loader = this.historyOf(filed);
      await loader.prepare(state, [{ run, time }]);
      for (const earlier of pending) loader.sent(earlier.draft);
      for (const earlier of [...pending.map(({ draft }) => draft), ...drafts]) loader.decided(earlier);
      const turn = (state.turns ?? 0) + pending.length + drafts.length;
      const { generation, chain } = state;
      return { generation, filed, history: loader.history, seen, sealed: chain.head.seq, turn, time };
    };

    let storedApprovals: Approval[] | undefined;
    let newApprovals: Approval[] | undefined;
    const approvals = async () =>
      (newApprovals ?? (storedApprovals ??= await store.approvals())).filter((each) => isCurrent(each, time));

    const steps: Step<unknown>[] = [];
    for (const job of jobs) {
      const step = await job.work({ ...(job.key !== undefined && found[keys.indexOf(job.key)]), context, approvals });
      steps.push(step);
      newApprovals = step.approvals ?? newApprovals;
      if (step.seal) drafts.push(step.seal);
      if (!step.keep) continue;
      const call = { ...step.keep, owner };
      pending.push(call);
      seen = Math.max(seen, call.draft.outcome.ticket ?? 0);
      if (step.notify?.length) questions.push({ call, webhooks: step.notify });
    }

    const change = await changeOf(state, time, drafts, pending);
    const records = new Map(change.sealed.map(({ record }) => [record.id, record]));
    const done = steps.map((step) => ({ ...step, record: step.seal && records.get(step.seal.id) }));
    const ended = done.flatMap(({ endedCall, record }) =>
      endedCall && record ? { ...endedCall, seq: record.seq, hash: record.hash, time } : [],
    );
    const basis = { state, policy: inForce?.hash };
    if (drafts.length + pending.length > 0 || newApprovals)
      await store.write({ ...change, basis, ended, questions, approvals: newApprovals });
    this.remember(state, change);
    done.forEach(({ result, record }, index) => jobs[index]?.resolve({ result, record }));
    for (const { id, person } of pending.map(({ draft }) => draft))
      if (person) this.deps.tellApprover(id, { status: 'let-through', name: person.name });
    for (const draft of drafts) if (draft.decision.effect === 'ask') this.deps.tellApprover(draft.id, newsOf(draft));
  }

  /** Saves reading back what was just written. It must not throw, or work that is stored would be done again. */
  private remember(before: JournalState, { state, pending, sealed }: Change): void {
    try {
      for (const loader of this.histories.values()) {
        for (const call of pending) loader.sent(call.draft);
        for (const call of pending) loader.decided(call.draft);
        loader.sealed(sealed.map(({ record }) => record));
        loader.wrote(before, state);
      }
    } catch {
      // The next decision reads these calls from the store, and is blocked if that fails too.
      this.histories.clear();
    }
  }

  private historyOf({ policy, hash }: FiledPolicy): HistoryLoader {
    const loader = this.histories.get(hash) ?? new HistoryLoader(policy, this.deps.store.history, 'live');
    this.histories.delete(hash);
    this.histories.set(hash, loader);
    for (const oldest of [...this.histories.keys()].slice(0, -HISTORIES_KEPT)) this.histories.delete(oldest);
    return loader;
  }
}
