// Runs long work on other threads, in the browser and in Node. `threads.ts` and `node-threads.ts` start the threads.
import type { Remote } from 'comlink';

export { inOrder } from '../policy/replay/in-order';

/** What every long job takes. `done` and `total` may be in any one unit. */
export interface JobControl {
  signal: AbortSignal;
  progress: Progress;
}

export type Progress = (done: number, total: number) => void;

/** For work that no one watches or cancels. */
export const UNWATCHED: JobControl = { signal: new AbortController().signal, progress: () => undefined };

/** The control of one step of a job, which fills its progress from `from` to `to`, both between 0 and 1. */
export function stepOf({ signal, progress }: JobControl, from: number, to: number): JobControl {
  return { signal, progress: (done, total) => progress(100 * (from + ((to - from) * done) / Math.max(1, total)), 100) };
}

export interface Thread<Api> {
  /** Its functions. It begins the calls in the order that they were made. */
  worker: Remote<Api>;
  /** `fail` is called if the thread crashes or does not start. Its calls then never end. */
  onFailure(fail: (error: Error) => void): void;
  stop(): void;
}

export type Workers<Api> = [Remote<Api>, ...Remote<Api>[]];

/** Runs `job` on `count` threads, or on one at least. They stop when it ends, fails or is cancelled. */
export async function withThreads<Api, Result>(
  start: () => Thread<Api>,
  { signal, count }: { signal: AbortSignal; count: number },
  job: (workers: Workers<Api>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const threads = Array.from({ length: Math.max(1, count) }, start);
  const ended = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason as Error), { signal: ended.signal });
      for (const thread of threads) thread.onFailure(reject);
      job(threads.map(({ worker }) => worker) as Workers<Api>).then(resolve, reject);
    });
  } finally {
    ended.abort();
    for (const thread of threads) thread.stop();
  }
}
