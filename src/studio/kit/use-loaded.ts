import { type DependencyList, useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/call/wording';
import type { JobControl } from '../../jobs/runner';
import { PROGRESS_EVERY_MS } from './job';

interface Loaded<Value> {
  /** The latest there is, which may have been loaded for earlier `deps`. */
  value?: Value;
  /** Whether `value` was loaded for these `deps`. */
  fresh: boolean;
  failure?: string;
  /** Present once the work has taken a while. */
  progress?: { done: number; total: number };
}

/** It gives no promise while there is nothing to load. */
type Load<Value> = (control: JobControl) => Promise<Value> | undefined;

export const SLOW_MS = 400;

/**
 * Runs `work` whenever `deps` change, and aborts the run before. The last value stands meanwhile, but only if it was
 * loaded for the same `subject`, such as a search.
 */
export function useLoaded<Value>(work: Load<Value>, deps: DependencyList, subject?: unknown): Loaded<Value> {
  // eslint-disable-next-line react-hooks/exhaustive-deps, react-hooks/use-memo -- The linter checks each caller's list.
  const load = useCallback(work, [...deps, subject]);
  const [result, setResult] = useState<{ load: Load<Value>; subject: unknown; turn: number; value: Value }>();
  const [course, setCourse] = useState<{ load: Load<Value> } & Pick<Loaded<Value>, 'failure' | 'progress'>>();
  const turns = useRef(0);

  useEffect(() => {
    const turn = ++turns.current;
    const controller = new AbortController();
    const { signal } = controller;
    let due = performance.now() + SLOW_MS;
    const progress = (done: number, total: number) => {
      if (signal.aborted || performance.now() < due) return;
      due = performance.now() + PROGRESS_EVERY_MS;
      setCourse({ load, progress: { done, total } });
    };
    load({ signal, progress })?.then(
      // A result that comes after its abort is still better than an older one.
      (value) => setResult((last) => (last && last.turn > turn ? last : { load, subject, turn, value })),
      (error: unknown) => signal.aborted || setCourse({ load, failure: messageOf(error) }),
    );
    return () => controller.abort();
  }, [load, subject]);

  const fresh = result?.load === load;
  const { failure, progress } = !fresh && course?.load === load ? course : {};
  return { value: result?.subject === subject ? result?.value : undefined, fresh, failure, progress };
}
