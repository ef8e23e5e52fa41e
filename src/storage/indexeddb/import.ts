import type { ObservedCall } from '../../core/call/observed-call';
import { type MaskedCall, maskObserved, observe } from '../../core/guard/observe';
import type { FiledPolicy } from '../../core/guard/store';
import type { Draft } from '../../core/journal/record';
import { type JournalState, requireGeneration } from '../../core/journal/state';
import { RunSecrets } from '../../core/mask/run-secrets';
import { HistoryLoader } from '../../core/policy/history/loader';
import { explainDecision } from '../../policy/explain/explain';
import { restForCalls } from './yield-to-calls';
import { ownHistory } from './history-source';
import { readyBatch } from './import-batch';
import { type ReadyBatch, writeBatch } from './import-commit';
import { ImportFingerprints, keepDigests } from './keyed-digests';
import { withJournalLock } from './locks';
import { filedPolicy, hashInForce, policyInForce } from './policies';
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

/** Takes an import's calls, a batch at a time. Await each step, and add no more after one has failed. */
export interface CallSink {
  /** `stored` is given their records, at the latest during `finish`. */
  add(calls: ObservedCall[], stored: (drafts: Draft[]) => void): Promise<void>;
  finish(): Promise<void>;
}

interface Batch {
  filed: FiledPolicy;
  masked: MaskedCall[];
}

/** Says whether it was written. */
type Commit = (batch: ReadyBatch) => Promise<boolean>;

/** Masks a batch under the filed policy of this hash. Give it an import's batches in order. */
export type MaskBatch = (calls: ObservedCall[], policy: string) => Promise<MaskedCall[]>;

/** It stores the fingerprints of the secrets that it meets, for when a file has grown. */
export function batchMasker(): MaskBatch {
  const fingerprints = new ImportFingerprints();
  const secrets = new RunSecrets(fingerprints);
  let filed: FiledPolicy | undefined;
  let last: Promise<unknown> = Promise.resolve();
  const mask: MaskBatch = async (calls, hash) => {
    if (filed?.hash !== hash) filed = await filedPolicy(hash);
    const masked = await maskAll(calls, filed, secrets);
    await fingerprints.write();
    return masked;
  };
  return (calls, hash) => {
    const masked = last.then(() => mask(calls, hash));
    last = masked.catch(() => undefined);
    return masked;
  };
}

interface WriterDeps {
  /** That of the journal which the calls were found to be new to. */
  generation: number;
  commit: Commit;
  mask: MaskBatch;
  /** Once it aborts, no further batch is begun. */
  signal?: AbortSignal;
}

/**
 * Adds imported calls to the journal. While one batch is masked, the one before it is decided and sealed without the
 * journal's lock, and the one before that is written. If a live call came meanwhile, a batch is decided and sealed
 * again behind that call.
 */
export class ImportWriter implements CallSink {
  private filed?: FiledPolicy;
  private history?: { hash: string; loader: HistoryLoader };
  /** The next step of the batch that is being masked, and of the one that is being written. */
  private readonly next: { seal?: () => Promise<void>; confirm?: () => Promise<void> } = {};

  constructor(private readonly deps: WriterDeps) {}

  async add(calls: ObservedCall[], stored: (drafts: Draft[]) => void): Promise<void> {
    const masking = this.mask(calls);
    // A failure is thrown in its turn, and must not count as unhandled until then.
    masking.catch(() => undefined);
    await this.step('seal');
    this.next.seal = async () => this.seal(await masking, calls, stored);
  }

  async finish(): Promise<void> {
    await this.step('seal').finally(() => this.step('confirm'));
  }

  private async step(name: 'seal' | 'confirm'): Promise<void> {
    const step = this.next[name];
    this.next[name] = undefined;
    await step?.();
  }

  private async mask(calls: ObservedCall[]): Promise<Batch> {
    const filed = (this.filed = await policyInForce(this.filed));
    return { filed, masked: await this.deps.mask(calls, filed.hash) };
  }

  private async seal(batch: Batch, calls: ObservedCall[], stored: (drafts: Draft[]) => void): Promise<void> {
    await this.step('confirm');
    await restForCalls();
    this.deps.signal?.throwIfAborted();
    const first = await this.attempt(batch, this.deps.commit);
    this.next.confirm = async () => {
      let drafts = await first();
      for (const until = performance.now() + PATIENCE_MS; !drafts;) {
        // A policy that was saved meanwhile may mask more.
        if ((await hashInForce()) !== batch.filed.hash) batch = await this.mask(calls);
        const again = async (commit: Commit) => (await this.attempt(batch, commit))();
        drafts = await (performance.now() < until ? again(this.deps.commit) : withJournalLock(() => again(writeBatch)));
      }
      stored(drafts);
    };
  }

  /** Resolves once the write has begun. The result waits for its end, and gives the records if they were written. */
  private async attempt({ filed, masked }: Batch, commit: Commit): Promise<() => Promise<Draft[] | undefined>> {
    const { policy, hash } = filed;
    if (this.history?.hash !== hash) this.history = { hash, loader: new HistoryLoader(policy, ownHistory, 'imported') };
    const { loader } = this.history;
    const state = await readState();
    requireGeneration(state, this.deps.generation);
    await loader.prepare(state, actionsOf(masked));
    const takeBack = loader.history.mark();
    const { ready, records } = await readyBatch(state, hash, decideAll(masked, filed, loader, state));
    await keepDigests(
      records,
      masked.map(({ call }) => call.digests),
    );
    const written = commit(ready);
    // A failure is thrown in its turn, and must not count as unhandled until then.
    written.catch(() => undefined);
    return async () => {
      if (await written) {
        loader.skip(records);
        return records;
      }
      takeBack(records);
      return undefined;
    };
  }
}

/** Decides calls as an import would, after the earlier imports and the calls that it was given before. It stores nothing. */
export class ImportPreview implements CallSink {
  private readonly loader: HistoryLoader;
  private state?: JournalState;
  private count = 0;
  private readonly secrets = new RunSecrets(new ImportFingerprints());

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
