// Agents wait on this browser, and a long job would fill every core. So while any tab is guarding calls, the workers
// of all jobs take turns on one core fewer than there are, and let a call that is under way end before the next step.
import { listen } from './changes';

/** This long after the last call, jobs have every core again. */
const QUIET_MS = 2000;

/** About what is left of a call once it is announced. A step waits this long at most, so no job starves. */
const CALL_MS = 40;

/** About twice what an import's batch takes. */
const REST_MS = 300;

let lastCall = -Infinity;
if ('WorkerGlobalScope' in globalThis) listen('pending', () => (lastCall = performance.now()));

const isQuiet = () => performance.now() - lastCall > QUIET_MS;
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Between the steps of a job that also writes the journal, which a call must wait for. */
export async function restForCalls(): Promise<void> {
  if (!isQuiet()) await sleep(REST_MS);
}

/** Runs one step of a job. It must not wait for another such step. On the page's own thread it never waits. */
export async function yieldingToCalls<Result>(step: () => Promise<Result>): Promise<Result> {
  if (isQuiet()) return step();
  const core = Math.floor(Math.random() * (navigator.hardwareConcurrency - 1));
  return navigator.locks.request(`okay-guard:core:${core}`, async () => {
    const left = lastCall + CALL_MS - performance.now();
    if (left > 0) await sleep(left);
    return step();
  });
}
