// Starts a replay's other threads first, so that they load the policy language while this one does.
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Remote } from 'comlink';
import { startNodeThread } from '../jobs/node-threads';
import { UNWATCHED, withThreads } from '../jobs/runner';
import { type Folder, sizeOf } from './folder';
import type { SummarizingReader } from './replay-reader';

export interface ReplayFlags {
  /** A policy's file to compare with, in place of what was recorded. */
  against?: string;
  /** A Log filter, which chooses the calls to report. */
  only?: string;
}

/** A thread takes about as long to start as this much takes to replay. */
const BYTES_A_THREAD = 2 ** 24;
const MOST_THREADS = 4;

export function replay(folder: Folder, policyFile: string, flags: ReplayFlags): Promise<void> {
  // Node 20 has no middle tier, and would spend two fifths of a short replay optimizing code that is only warm.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000');
  const size = folder.files.reduce((sum, file) => sum + sizeOf(file), 0);
  const count = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(size / BYTES_A_THREAD)) - 1;
  const start = () => startNodeThread<SummarizingReader>(new URL('replay-thread.js', import.meta.url));
  const report = async (others: Remote<SummarizingReader>[]) =>
    (await import('./replay-report')).printReplay(folder, policyFile, flags, others);
  return count > 0 ? withThreads(start, { ...UNWATCHED, count }, report) : report([]);
}
