// What every thread of the studio runs. It loads the one worker that it is named after, and offers that worker's `api`.
import { expose } from 'comlink';

const WORKERS = {
  check: () => import('./check.worker'),
  csv: () => import('./csv.worker'),
  draft: () => import('./draft.worker'),
  import: () => import('./import.worker'),
  indexing: () => import('./indexing.worker'),
  open: () => import('./open.worker'),
  query: () => import('./query.worker'),
  replay: () => import('./replay.worker'),
  'replay-part': () => import('./replay-part.worker'),
  report: () => import('./report.worker'),
  review: () => import('./review.worker'),
  timer: () => import('./timer.worker'),
  tree: () => import('./tree.worker'),
  zip: () => import('./zip.worker'),
};

export type WorkerName = keyof typeof WORKERS;
export type ApiOf<Name extends WorkerName> = Awaited<ReturnType<(typeof WORKERS)[Name]>>['api'];

const loading: Promise<{ api: object }> = WORKERS[self.name as WorkerName]();

// Calls come before the worker has loaded, and would be lost if nothing listened yet.
const whenLoaded =
  (_: object, name: string) =>
  async (...given: unknown[]): Promise<unknown> =>
    ((await loading).api as Record<string, (...given: unknown[]) => unknown>)[name]?.(...given);

expose(new Proxy({}, { get: whenLoaded }));
