// The only place where the command starts a thread.
import { parentPort, Worker } from 'node:worker_threads';
import { expose, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import type { Thread } from './runner';

/** `script` must call `offer`. */
export function startNodeThread<Api>(script: URL): Thread<Api> {
  const thread = new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: 48 } });
  return {
    worker: wrap(nodeEndpoint(thread)),
    onFailure: (fail) => thread.on('error', fail),
    stop: () => void thread.terminate(),
  };
}

/** Lets the thread that started this one call `api`. */
export function offer(api: object): void {
  if (parentPort) expose(api, nodeEndpoint(parentPort));
}
