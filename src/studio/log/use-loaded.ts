import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/call/wording';
import type { JobControl } from '../../jobs/runner';
import { PROGRESS_EVERY_MS } from '../kit/job';

export interface Loaded<Value> {
  /** The latest there is, which may be from an earlier `load`. */
  value?: Value;
  /** Whether `value` is from this `load`. */
  fresh: boolean;
  failure?: string;
  /** Present once the work has taken a while. */
  progress?: { done: number; total: number };
}

type Load<Value> = (control: JobControl) => Promise<Value>;

const SLOW_MS = 400;

/** Runs `load` whenever it is a new function, and aborts the one before. Without one, nothing runs. */
export function useLoaded<Value>(load: Load<Value> | undefined): Loaded<Value> {
  const [result, setResult] = useState<{ load: Load<Value>; turn: number; value: Value }>();
  const [course, setCourse] = useState<{ load: Load<Value> } & Pick<Loaded<Value>, 'failure' | 'progress'>>();
  const turns = useRef(0);

  useEffect(() => {
    if (!load) return;
    const turn = ++turns.current;
    const controller = new AbortController();
    const { signal } = controller;
    let due = performance.now() + SLOW_MS;
    const progress = (done: number, total: number) => {
      if (signal.aborted || performance.now() < due) return;
      due = performance.now() + PROGRESS_EVERY_MS;
      setCourse({ load, progress: { done, total } });
    };
    load({ signal, progress }).then(
      // A result that comes after its abort is still better than an older one.
      (value) => setResult((last) => (last && last.turn > turn ? last : { load, turn, value })),
      (error: unknown) => signal.aborted || setCourse({ load, failure: messageOf(error) }),
    );
    return () => controller.abort();
  }, [load]);

  const fresh = result !== undefined && result.load === load;
  const { failure, progress } = !fresh && course && course.load === load ? course : {};
  return { value: result?.value, fresh, failure, progress };
}
