// The order in which work is spread over threads. It starts none, so a replay and the runner of jobs share it.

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
    running.push(awaitedLater(task(slot.worker, item).finally(() => slot.busy--)));
    yield* running.splice(0, running.length + 1 - workers.length * TASKS_A_WORKER);
  }
  yield* running;
}

/** Its failure is thrown in its turn, and must not count as unhandled until then. */
export function awaitedLater<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => undefined);
  return promise;
}
