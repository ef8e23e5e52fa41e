import { parentPort, workerData } from 'node:worker_threads';
import { checkChunk } from '../journal/check/check-chunk';
import type { Bytes } from '../core/call/sha256';
import type { Evidence } from '../core/journal/verify';
import { nodeDigest } from './node-digest';

// Answers go back in the order that the chunks came. A failure is left unhandled, which the main thread hears of.
let turn = Promise.resolve();
parentPort?.on('message', (bytes: Bytes) => {
  turn = turn.then(async () => parentPort?.postMessage(await checkChunk(bytes, workerData as Evidence, nodeDigest)));
});
