import { BATCH_CALLS, NOT_CAPTURED, type ObservedCall } from '../core/call/observed-call';
import { messageOf } from '../core/call/wording';
import type { Draft } from '../core/journal/record';
import { compilePattern } from '../core/syntax/pattern';
import { type Counts, noCounts, type Reading } from '../journal/import/call';
import { type Journal, Recorded } from '../journal/import/once/recorded';
import { type ReadOptions, TranscriptReader } from '../journal/import/read';

export interface ImportOptions extends Omit<ReadOptions, 'isError'> {
  /** An RE2 pattern. An answer that holds a match is an error. */
  errorPattern?: string;
}

/** The new calls, and how many of them are of each kind. */
const noneAdded = () => ({
  added: 0,
  agents: [] as string[],
  effects: { allow: 0, ask: 0, block: 0 },
  masked: 0,
  unknown: 0,
  uncaptured: 0,
  undated: 0,
  /** Recorded as `ok`, with an answer that begins with the word "error". */
  errorLike: 0,
});

type Added = ReturnType<typeof noneAdded>;

export interface ImportReport extends Added, Counts {
  /** How many calls the files hold. */
  found: number;
  files: Reading[];
  /** Why it ended early. What was added until then stays. */
  stopped?: { by: 'cancel' } | { by: 'failure'; message: string };
}

export const emptyReport = (): ImportReport => ({ ...noneAdded(), ...noCounts(), found: 0, files: [] });

/** Gives the counts of all the batches so far, or undefined if this one must be masked again. */
type Store<Batch> = (batch: Batch) => Promise<Added | undefined>;

interface ImportDeps<Batch> {
  journal: Journal;
  mask: (calls: ObservedCall[]) => Promise<Batch>;
  store: Store<Batch>;
  signal: AbortSignal;
  progress: (bytes: number) => void;
}

const BATCH_BYTES = 16_000_000;

/** Counts the records where they are written, so that they need not be posted. */
export function counting<Batch>(write: (batch: Batch) => Promise<Draft[] | undefined>): Store<Batch> {
  const counts = noneAdded();
  return async (batch) => {
    const drafts = await write(batch);
    for (const { action, decision, masked, outcome } of drafts ?? []) {
      const { status, answer } = outcome;
      counts.added++;
      if (!counts.agents.includes(action.agent)) counts.agents.push(action.agent);
      counts.effects[decision.effect]++;
      if (masked) counts.masked++;
      if (status === 'unknown') counts.unknown++;
      if (action.arguments === NOT_CAPTURED) counts.uncaptured++;
      if (action.time === undefined) counts.undated++;
      if (status === 'ok' && typeof answer === 'string' && /^error\b/i.test(answer)) counts.errorLike++;
    }
    return drafts && counts;
  };
}

/** Reads the files in turn. One batch is stored while the next is read and masked. */
export async function importAll<Batch>(
  files: File[],
  options: ImportOptions,
  { journal, mask, store, signal, progress }: ImportDeps<Batch>,
): Promise<ImportReport> {
  const report = emptyReport();
  const waiting: ObservedCall[] = [];
  let storedBytes = 0;
  let storing: { calls: ObservedCall[]; added: ReturnType<typeof store> } | undefined;

  async function finishStoring(): Promise<void> {
    if (!storing) return;
    const { calls, added: first } = storing;
    storing = undefined;
    let added = await first;
    while (!added) added = await store(await mask(calls));
    Object.assign(report, added);
  }

  async function flush(least: number): Promise<void> {
    signal.throwIfAborted();
    while (waiting.length >= least) {
      const calls = waiting.splice(0, BATCH_CALLS);
      const batch = await mask(calls);
      await finishStoring();
      signal.throwIfAborted();
      storing = { calls, added: store(batch) };
      // A failure is thrown in its turn, and must not count as unhandled until then.
      storing.added.catch(() => undefined);
    }
  }

  async function take(calls: ObservedCall[], bytes: number): Promise<void> {
    for (const call of calls) waiting.push(call);
    const isLarge = bytes - storedBytes > BATCH_BYTES;
    if (isLarge || waiting.length >= BATCH_CALLS) storedBytes = bytes;
    await flush(isLarge ? 1 : BATCH_CALLS);
    progress(bytes);
  }

  function fail(error: unknown): void {
    report.stopped = error === signal.reason ? { by: 'cancel' } : { by: 'failure', message: messageOf(error) };
  }

  const pattern = options.errorPattern ? compilePattern(options.errorPattern) : undefined;
  const isError = pattern && ((text: string) => pattern.test(text));
  const reader = new TranscriptReader(await Recorded.of(journal), { ...options, isError, now: Date.now() }, take);
  try {
    for (const file of files) await reader.read(file, file.name);
    await reader.finish();
    await flush(1);
  } catch (error) {
    fail(error);
  }
  await finishStoring().catch(fail);
  const { counts, readings } = reader;
  return { ...report, ...counts, found: report.added + counts.imported + counts.guarded, files: readings };
}
