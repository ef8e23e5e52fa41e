import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { checkChunk, type ChunkCheck } from '../journal/check/check-chunk';
import type { Bytes } from '../core/call/sha256';
import type { Origin } from '../core/journal/source';
import type { Evidence } from '../core/journal/verify';
import { at } from '../journal/findings/rows';
import { chunksOf, type LinesFile, sizeOf } from './folder';
import { nodeDigest } from './node-digest';

/** A thread takes about as long to start as this much takes to check. */
const BYTES_A_THREAD = 2 ** 24;

/** Each costs memory, and past this many the one that reads cannot keep up. */
const MOST_THREADS = 4;

/** A thread has this many chunks at once, so that it never waits for the next to be read. */
const CHUNKS_A_THREAD = 2;

interface Checker {
  check(bytes: Bytes): Promise<ChunkCheck>;
  stop(): void;
}

/** Checks each chunk of the files, on several threads if they are large. The results are in the files' order. */
export async function* checkFiles(files: LinesFile[], evidence: Evidence): AsyncGenerator<[ChunkCheck, Origin]> {
  const size = files.reduce((sum, file) => sum + sizeOf(file), 0);
  const threads = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(size / BYTES_A_THREAD));
  const checkers = threads > 1 ? Array.from({ length: threads }, () => inThread(evidence)) : [inThisThread(evidence)];
  const running: Promise<[ChunkCheck, Origin]>[] = [];
  let turn = 0;
  try {
    for await (const { bytes, line, file } of chunksOf(files)) {
      const checking = at(checkers, turn++ % checkers.length).check(bytes);
      const result = checking.then((check): [ChunkCheck, Origin] => [check, { file: file.name, day: file.day, line }]);
      // A failure is thrown in its turn, and must not count as unhandled until then.
      result.catch(() => undefined);
      running.push(result);
      yield* running.splice(0, running.length - checkers.length * CHUNKS_A_THREAD);
    }
    yield* running;
  } finally {
    for (const checker of checkers) checker.stop();
  }
}

function inThisThread(evidence: Evidence): Checker {
  return { check: (bytes) => checkChunk(bytes, evidence, nodeDigest), stop: () => undefined };
}

function inThread(evidence: Evidence): Checker {
  const options = { workerData: evidence, resourceLimits: { maxYoungGenerationSizeMb: 48 } };
  const worker = new Worker(new URL('scan-thread.js', import.meta.url), options);
  const answers = on(worker, 'message');
  return {
    async check(bytes) {
      worker.postMessage(bytes, [bytes.buffer]);
      const [answer] = (await answers.next()).value as [ChunkCheck];
      return answer;
    },
    stop: () => void worker.terminate(),
  };
}
