import type { ObservedCall } from '../../core/call/observed-call';
import { type MaskedCall, maskObserved, observe } from '../../core/guard/observe';
import type { FiledPolicy, JournalState } from '../../core/guard/store';
import type { Draft } from '../../core/journal/record';
import { RunSecrets } from '../../core/mask/run-secrets';
import { pastCall } from '../../core/policy/history/calls';
import { HistoryLoader } from '../../core/policy/history/loader';
import { explainDecision } from '../../policy/explain/explain';
import { restForCalls } from './yield-to-calls';
import { ownHistory } from './history-source';
import { readyBatch } from './import-batch';
import { type ReadyBatch, writeBatch } from './import-commit';
import { withJournalLock } from './locks';
import { hashInForce, policyInForce } from './policies';
import { readState } from './state';

/** In order, since a call may repeat a secret that an earlier one showed. */
async function maskAll(calls: ObservedCall[], { policy }: FiledPolicy, secrets: RunSecrets): Promise<MaskedCall[]> {
  const masked: MaskedCall[] = [];
  for (const call of calls) masked.push(await maskObserved(call, policy, secrets));
  return masked;
}

const actionsOf = (calls: MaskedCall[]) => calls.map(({ stored }) => stored.value);

/** The calls' records, were they to follow `state`, and `ahead` records that are not stored. */
function decideAll(
  calls: MaskedCall[],
  filed: FiledPolicy,
  { history }: HistoryLoader,
  state: JournalState,
  ahead = 0,
) {
  return calls.map((call, index) => {
    const [seen, sealed] = [state.ticket + ahead + index, state.chain.head.seq + ahead + index];
    return observe(call, filed, { history, seen, sealed }, explainDecision);
  });
}

/** After trying for this long to get a batch in between live calls, an import makes them wait for it. */
const PATIENCE_MS = 400;

/** Takes an import's calls, a batch at a time. Await each step, and take none after one has failed. */
export interface CallSink {
  /** `stored` is given their records, at the latest during the next step. */
  add(calls: ObservedCall[], stored: (drafts: Draft[]) => void): Promise<void>;
  finish(): Promise<void>;
}

interface Batch {
  filed: FiledPolicy;
  masked: MaskedCall[];
}

/** Says whether it was written. */
type Commit = (batch: ReadyBatch) => Promise<boolean>;

/**
 * Adds imported calls to the journal. A batch is decided and sealed without the journal's lock, and `commit` writes it
 * while the next is read and masked. If a live call came meanwhile, it is decided and sealed again behind that call.
 */
export class ImportWriter implements CallSink {
  private filed?: FiledPolicy;
  private history?: { hash: string; loader: HistoryLoader };
  private readonly secrets = new RunSecrets();
  private finishLast?: () => Promise<void>;

  /** Once `signal` aborts, no further batch is begun. */
  constructor(
    private readonly commit: Commit,
    private readonly signal?: AbortSignal,
  ) {}

  async add(calls: ObservedCall[], stored: (drafts: Draft[]) => void): Promise<void> {
    let batch = await this.mask(calls);
    await this.finish();
    await restForCalls();
    this.signal?.throwIfAborted();
    const first = await this.attempt(batch, this.commit);
    this.finishLast = async () => {
      let drafts = await first();
      for (const until = performance.now() + PATIENCE_MS; !drafts;) {
        // A policy that was saved meanwhile may mask more.
        if ((await hashInForce()) !== batch.filed.hash) batch = await this.mask(calls);
        const again = async (commit: Commit) => (await this.attempt(batch, commit))();
        drafts = await (performance.now() < until ? again(this.commit) : withJournalLock(() => again(writeBatch)));
      }
      stored(drafts);
    };
  }

  async finish(): Promise<void> {
    const { finishLast } = this;
    this.finishLast = undefined;
    await finishLast?.();
  }

  private async mask(calls: ObservedCall[]): Promise<Batch> {
    const filed = (this.filed = await policyInForce(this.filed));
    return { filed, masked: await maskAll(calls, filed, this.secrets) };
  }

  /** Resolves once the write has begun. The result waits for its end, and gives the records if they were written. */
  private async attempt({ filed, masked }: Batch, commit: Commit): Promise<() => Promise<Draft[] | undefined>> {
    const { policy, hash } = filed;
    if (this.history?.hash !== hash) this.history = { hash, loader: new HistoryLoader(policy, ownHistory, 'imported') };
    const { loader } = this.history;
    const state = await readState();
    await loader.prepare(state, actionsOf(masked));
    const takeBack = loader.history.mark();
    const { ready, records } = await readyBatch(state, hash, decideAll(masked, filed, loader, state));
    const written = commit(ready);
    // A failure is thrown in its turn, and must not count as unhandled until then.
    written.catch(() => undefined);
    return async () => {
      if (await written) {
        loader.skip(records);
        return records;
      }
      takeBack(records.flatMap((record) => pastCall(record, record.seq) ?? []));
      return undefined;
    };
  }
}

/** Decides calls as an import would, after the earlier imports and the calls that it was given before. It stores nothing. */
export class ImportPreview implements CallSink {
  private readonly loader: HistoryLoader;
  private state?: JournalState;
  private count = 0;
  private readonly secrets = new RunSecrets();

  constructor(
    private readonly filed: FiledPolicy,
    private readonly tell: (drafts: Draft[]) => void,
  ) {
    this.loader = new HistoryLoader(filed.policy, ownHistory, 'imported');
  }

  async add(calls: ObservedCall[], stored: (drafts: Draft[]) => void): Promise<void> {
    const masked = await maskAll(calls, this.filed, this.secrets);
    // The journal is taken as it first stood, so that no later record shares a ticket with these calls.
    const state = (this.state ??= await withJournalLock(async () => {
      const first = await readState();
      await this.loader.prepare(first, []);
      return first;
    }));
    await this.loader.prepare(state, actionsOf(masked));
    const drafts = decideAll(masked, this.filed, this.loader, state, this.count);
    this.count += drafts.length;
    this.tell(drafts);
    stored(drafts);
  }

  finish = () => Promise.resolve();
}
