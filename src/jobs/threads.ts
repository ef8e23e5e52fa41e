// The only place where the studio starts a thread.
import { type Remote, transferHandlers, wrap } from 'comlink';
import { type Thread, withThreads, type Workers } from './runner';
import type { ApiOf, WorkerName } from './thread';

/** Past this, more threads cost memory and the disk is the limit. */
const MOST_THREADS = 8;

// A function that is given to a worker, such as `progress`, is called back on this thread.
const byReference = transferHandlers.get('proxy');
if (byReference) {
  transferHandlers.set('proxy', {
    ...byReference,
    canHandle: (value): value is unknown => typeof value === 'function' || byReference.canHandle(value),
  });
}

/** A thread that runs until it is stopped. For a job that ends, use `withWorkers` or `withWorker`. */
export function startThread<Name extends WorkerName>(name: Name): Thread<ApiOf<Name>> {
  const thread = new Worker(new URL('./thread.ts', import.meta.url), { type: 'module', name });
  return {
    worker: wrap(thread),
    onFailure: (fail) =>
      thread.addEventListener('error', ({ message }) => fail(new Error(message || 'A worker did not start.'))),
    stop: () => thread.terminate(),
  };
}

/** Runs `job` on a worker for each core, and on no more than `most`. */
export function withWorkers<Name extends WorkerName, Result>(
  name: Name,
  { signal, most = Infinity }: { signal: AbortSignal; most?: number },
  job: (workers: Workers<ApiOf<Name>>) => Promise<Result>,
): Promise<Result> {
  const count = Math.min(most, MOST_THREADS, navigator.hardwareConcurrency);
  return withThreads(() => startThread(name), { signal, count }, job);
}

export function withWorker<Name extends WorkerName, Result>(
  name: Name,
  { signal }: { signal: AbortSignal },
  job: (worker: Remote<ApiOf<Name>>) => Promise<Result>,
): Promise<Result> {
  return withWorkers(name, { signal, most: 1 }, ([worker]) => job(worker));
}

const lasting = new Map<WorkerName, unknown>();

/** The page's one worker of this name. It starts when it is first asked for, and lasts as long as the page. */
export function lastingWorker<Name extends WorkerName>(name: Name): Remote<ApiOf<Name>> {
  if (!lasting.has(name)) lasting.set(name, startThread(name).worker);
  return lasting.get(name) as Remote<ApiOf<Name>>;
}
