// Runs long work on other threads, in the browser and in Node. `threads.ts` and `node-threads.ts` start the threads.
import type { Remote } from 'comlink';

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

/** A worker has this many tasks at once, so that it reads the next while it works on one. */
const TASKS_A_WORKER = 2;

/** Runs `task` on each item with whichever of the workers is idlest, and yields the results in the items' order. */
export async function* inOrder<Runner, Item, Result>(
  workers: Runner[],
  items: Iterable<Item> | AsyncIterable<Item>,
  task: (worker: Runner, item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const slots = workers.map((worker) => ({ worker, busy: 0 }));
  const running: Promise<Result>[] = [];
  for await (const item of items) {
    const slot = slots.reduce((idlest, each) => (each.busy < idlest.busy ? each : idlest));
    slot.busy++;
    const result = task(slot.worker, item).finally(() => slot.busy--);
    // A failure is thrown in its turn, and must not count as unhandled until then.
    result.catch(() => undefined);
    running.push(result);
    yield* running.splice(0, running.length + 1 - workers.length * TASKS_A_WORKER);
  }
  yield* running;
}
