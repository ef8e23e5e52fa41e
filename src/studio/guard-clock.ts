import { LONGEST_TIMEOUT_MS } from '../core/call/durations';
import type { Clock } from '../core/guard/deps';
import { lastingWorker } from '../jobs/threads';

/** Whichever of the page's timer and a worker's comes first, so that it is on time in a hidden tab too. */
function after(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      if (!signal?.aborted) resolve();
    };
    setTimeout(wake, ms);
    // If the worker cannot be loaded, the page's timer still ends the wait.
    lastingWorker('timer')
      .sleep(ms)
      .then(wake, () => undefined);
  });
}

export const clock: Clock = {
  now: () => Date.now(),
  steady: () => performance.now(),
  async sleep(ms, signal) {
    for (let left = ms; left > 0; left -= LONGEST_TIMEOUT_MS) await after(Math.min(left, LONGEST_TIMEOUT_MS), signal);
  },
};
