import { type Remote, wrap } from 'comlink';

/** What every long job takes. `done` and `total` may be in any one unit. */
export interface JobControl {
  signal: AbortSignal;
  progress: (done: number, total: number) => void;
}

/** For work that no one watches or cancels. */
export const UNWATCHED: JobControl = { signal: new AbortController().signal, progress: () => undefined };

export interface Pool<Api> {
  workers: Remote<Api>[];
  /** Runs `task` on each item, spread over the workers, and yields the results in the items' order. */
  map<Item, Result>(
    items: readonly Item[],
    task: (worker: Remote<Api>, item: Item, index: number) => Promise<Result>,
  ): AsyncGenerator<Result>;
}

/** A worker has this many tasks at once, so that it reads the next while it works on one. */
const TASKS_A_WORKER = 2;

/** Past this, more workers cost memory and the disk is the limit. */
const MOST_WORKERS = 8;

/**
 * Runs a job on workers that expose `Api` through comlink: one a core, and no more than `most`.
 * They are ended when the job ends, fails or is aborted, which also frees their memory.
 */
export async function withPool<Api, Result>(
  spawn: () => Worker,
  { signal, most = MOST_WORKERS }: { signal: AbortSignal; most?: number },
  job: (pool: Pool<Api>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const threads = Array.from(
    { length: Math.max(1, Math.min(most, MOST_WORKERS, navigator.hardwareConcurrency)) },
    spawn,
  );
  const ended = new AbortController();
  const interrupted = new Promise<never>((_, reject) => {
    const until = { signal: ended.signal };
    signal.addEventListener('abort', () => reject(signal.reason as Error), until);
    for (const thread of threads) {
      thread.addEventListener('error', (event) => reject(new Error(event.message || 'A worker did not start.')), until);
    }
  });
  const workers = threads.map((thread) => wrap<Api>(thread));
  try {
    return await Promise.race([interrupted, job({ workers, map: (items, task) => spread(workers, items, task) })]);
  } finally {
    ended.abort();
    for (const thread of threads) thread.terminate();
  }
}

/** Runs `task` on each item with whichever of the workers is idlest, and yields the results in the items' order. */
export async function* spread<Runner, Item, Result>(
  workers: Runner[],
  items: readonly Item[],
  task: (worker: Runner, item: Item, index: number) => Promise<Result>,
): AsyncGenerator<Result> {
  const slots = workers.map((worker) => ({ worker, busy: 0 }));
  const running: Promise<Result>[] = [];
  for (const [index, item] of items.entries()) {
    const slot = slots.reduce((idlest, each) => (each.busy < idlest.busy ? each : idlest));
    slot.busy++;
    const result = task(slot.worker, item, index).finally(() => slot.busy--);
    // A failure is thrown in its turn, and must not count as unhandled until then.
    result.catch(() => undefined);
    running.push(result);
    for (const oldest of running.splice(0, running.length + 1 - workers.length * TASKS_A_WORKER)) yield await oldest;
  }
  yield* running;
}
