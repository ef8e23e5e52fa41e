// The two steps of an imported batch, which run on two threads: it is masked, and then decided, sealed and written.
import type { ObservedCall } from '../../core/call/observed-call';
import { type MaskedCall, maskObserved, observe } from '../../core/guard/observe';
import type { FiledPolicy } from '../../core/guard/store';
import type { Draft } from '../../core/journal/record';
import { type JournalState, Outdated, requireGeneration } from '../../core/journal/state';
import { RunSecrets } from '../../core/mask/run-secrets';
import { HistoryLoader } from '../../core/policy/history/loader';
import { explainDecision } from '../../policy/explain/explain';
import { writeChange } from './append';
import { ownHistory } from './history-source';
import { sealBatch } from './import-batch';
import { ImportFingerprints, keepDigests } from './keyed-digests';
import { withJournalLock } from './locks';
import { policyInForce } from './policies';
import { readState } from './state';
import { restForCalls } from './yield-to-calls';

/** After trying for this long to get a batch in between live calls, an import makes them wait for it. */
const PATIENCE_MS = 400;

export interface MaskedBatch {
  /** That of the journal which the calls were found to be new to. */
  generation: number;
  /** The hash of the policy that masked them. */
  policy: string;
  calls: MaskedCall[];
}

/** In order, since a call may repeat a secret that an earlier one showed. */
async function maskAll(calls: ObservedCall[], { policy }: FiledPolicy, secrets: RunSecrets): Promise<MaskedCall[]> {
  const all: MaskedCall[] = [];
  for (const given of calls) {
    const masked = await maskObserved(given, policy, secrets);
    // No rule reads arguments that have a problem, and they may be nested too deeply to be posted.
    if (given.problem !== undefined) masked.call.action = masked.stored.value;
    all.push(masked);
  }
  return all;
}

/** Give it one batch at a time. It stores the fingerprints of the secrets that it meets, for when a file has grown. */
export function batchMasker(generation: number): (calls: ObservedCall[]) => Promise<MaskedBatch> {
  const fingerprints = new ImportFingerprints();
  const secrets = new RunSecrets(fingerprints);
  let filed: FiledPolicy | undefined;
  return async (given) => {
    filed = await policyInForce(filed);
    const calls = await maskAll(given, filed, secrets);
    await fingerprints.write();
    return { generation, policy: filed.hash, calls };
  };
}

const actionsOf = (calls: MaskedCall[]) => calls.map(({ stored }) => stored.value);

/** The calls' records, were they to follow `state`, and `ahead` records that are not stored. */
function decideAll(calls: MaskedCall[], filed: FiledPolicy, loader: HistoryLoader, state: JournalState, ahead = 0) {
  return calls.map((call, index) => {
    const [seen, sealed] = [state.ticket + ahead + index, state.chain.head.seq + ahead + index];
    return observe(call, filed, { history: loader.history, seen, sealed }, explainDecision);
  });
}

type Lock = <Result>(work: () => Promise<Result>) => Promise<Result>;

/**
 * Adds batches to the journal, one at a time, and gives their records. A batch is decided and sealed without the
 * journal's lock. If a live call came meanwhile, it is decided and sealed again behind that call. If another policy was
 * saved, which may mask more, nothing is written or given.
 */
export function batchWriter(lock: Lock = withJournalLock): (batch: MaskedBatch) => Promise<Draft[] | undefined> {
  let known: { filed: FiledPolicy; loader: HistoryLoader } | undefined;

  async function attempt({ generation, calls }: MaskedBatch, filed: FiledPolicy, whileWriting: Lock) {
    if (known?.filed !== filed) known = { filed, loader: new HistoryLoader(filed.policy, ownHistory, 'imported') };
    const { loader } = known;
    const state = await readState();
    requireGeneration(state, generation);
    await loader.prepare(state, actionsOf(calls));
    const takeBack = loader.history.mark();
    const { change, layout } = await sealBatch(state, decideAll(calls, filed, loader, state));
    const records = change.sealed.map(({ record }) => record);
    const digests = calls.map(({ call }) => call.digests);
    await keepDigests(records, digests);
    try {
      // The layout has the lines, and an imported record has no webhook and no pending call.
      await whileWriting(() =>
        writeChange({ ...change, basis: { state, policy: filed.hash }, sealed: [] }, [], layout),
      );
    } catch (error) {
      if (!(error instanceof Outdated)) throw error;
      takeBack(records);
      return undefined;
    }
    loader.skip(records);
    return records;
  }

  return async (batch) => {
    await restForCalls();
    for (let until = Infinity; ; until = Math.min(until, performance.now() + PATIENCE_MS)) {
      const filed = await policyInForce(known?.filed);
      if (filed.hash !== batch.policy) return undefined;
      const records = await (performance.now() < until
        ? attempt(batch, filed, lock)
        : withJournalLock(() => attempt(batch, filed, (write) => write())));
      if (records) return records;
    }
  };
}

/** Masks and decides batches as an import would, after the earlier imports and after each other. It stores nothing. */
export function batchPreviewer(filed: FiledPolicy): (calls: ObservedCall[]) => Promise<Draft[]> {
  const loader = new HistoryLoader(filed.policy, ownHistory, 'imported');
  const secrets = new RunSecrets(new ImportFingerprints());
  let state: JournalState | undefined;
  let count = 0;
  return async (given) => {
    const calls = await maskAll(given, filed, secrets);
    // The journal is taken as it first stood, so that no later record shares a ticket with these calls.
    state ??= await withJournalLock(async () => {
      const first = await readState();
      await loader.prepare(first, []);
      return first;
    });
    await loader.prepare(state, actionsOf(calls));
    const drafts = decideAll(calls, filed, loader, state, count);
    count += drafts.length;
    return drafts;
  };
}
