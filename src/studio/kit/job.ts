import { create } from 'zustand';
import { messageOf } from '../../core/call/wording';
import type { JobControl } from '../../jobs/runner';

type JobState<Result> =
  | { stage: 'idle' | 'cancelled'; result?: never; message?: never }
  | { stage: 'running'; done: number; total: number; result?: never; message?: never }
  | { stage: 'done'; result: Result; message?: never }
  | { stage: 'failed'; message: string; result?: never };

export type Job<Result> = ReturnType<typeof createJob<Result>>;

/** Each update takes a core from the workers for as long as a frame takes to draw. */
export const PROGRESS_EVERY_MS = 250;

/** A long job with progress and cancel. Make it at a module's top level, so that it goes on when the tab changes. */
export function createJob<Result = void>() {
  const useStore = create<JobState<Result>>(() => ({ stage: 'idle' }));
  let current: AbortController | undefined;

  /** Stops any work and forgets the result. */
  const stop = (stage: 'idle' | 'cancelled') => {
    current?.abort();
    useStore.setState({ stage }, true);
  };

  /** Starts the work, in place of any that is running. Resolves with its result, or undefined if it has none. */
  const run = async (work: (control: JobControl) => Promise<Result>): Promise<Result | undefined> => {
    current?.abort();
    const { signal } = (current = new AbortController());
    const show = (state: JobState<Result>) => {
      if (!signal.aborted) useStore.setState(state, true);
    };
    let shownAt = 0;
    let ended = false;
    const progress = (done: number, total: number) => {
      if (ended || performance.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = performance.now();
      show({ stage: 'running', done, total });
    };
    show({ stage: 'running', done: 0, total: 0 });
    try {
      const result = await work({ signal, progress });
      show({ stage: 'done', result });
      return signal.aborted ? undefined : result;
    } catch (error) {
      show({ stage: 'failed', message: messageOf(error) });
      return undefined;
    } finally {
      ended = true;
    }
  };

  return {
    useState: () => useStore(),
    getState: useStore.getState,
    run,
    cancel: () => stop('cancelled'),
    reset: () => stop('idle'),
  };
}
