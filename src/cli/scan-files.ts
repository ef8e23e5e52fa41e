import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Bytes } from '../core/call/sha256';
import type { Origin } from '../core/journal/source';
import type { Evidence } from '../core/journal/verify';
import { startNodeThread } from '../jobs/node-threads';
import { inOrder, UNWATCHED, withThreads } from '../jobs/runner';
import { checkChunk, type ChunkCheck } from '../journal/check/check-chunk';
import type { KeepChunk } from '../journal/split-lines';
import { chunksOf, type LinesFile, sizeOf } from './folder';
import { nodeDigest } from './node-digest';
import type { ScanApi } from './scan-thread';

interface Checker {
  check(bytes: Bytes): Promise<ChunkCheck>;
}

/** A thread takes about as long to start as this much takes to check. */
const BYTES_A_THREAD = 2 ** 25;

/** Each costs memory, and past this many the one that reads cannot keep up. */
const MOST_THREADS = 4;

/** Checks each chunk of the files, on several threads if they are large. `take` gets the results in the files' order. */
export async function checkFiles(
  files: LinesFile[],
  evidence: Evidence,
  take: (check: ChunkCheck, origin: Origin) => Promise<void>,
): Promise<void> {
  const memory = new SharedMemory();
  const here: Checker = { check: (bytes) => nextTurn().then(() => checkChunk(bytes, evidence, nodeDigest)) };
  const checkWith = async (checkers: Checker[]) => {
    const results = inOrder(checkers, chunksOf(files, memory.keep), async (checker, { bytes, line, file }) => ({
      check: await checker.check(bytes).finally(() => memory.release(bytes)),
      origin: { file: file.name, day: file.day, line },
    }));
    for await (const { check, origin } of results) await take(check, origin);
  };
  const size = files.reduce((sum, file) => sum + sizeOf(file), 0);
  const count = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(size / BYTES_A_THREAD)) - 1;
  if (count < 1) return checkWith([here]);
  const start = () => startNodeThread<ScanApi>(new URL('scan-thread.js', import.meta.url));
  await withThreads(start, { ...UNWATCHED, count }, (workers) => {
    // Until a thread has started, this one does its share.
    const others = workers.map((worker): Checker => {
      let ready = here;
      void worker.begin(evidence).then(() => (ready = worker));
      return { check: (bytes) => ready.check(bytes) };
    });
    // This thread also reads the files, and hands out nothing while it checks. So the others hold twice as many chunks.
    return checkWith([...others, ...others, here]);
  });
}

/** Memory that every thread sees, and that is used again once its chunk has been checked. */
class SharedMemory {
  readonly #free: ArrayBufferLike[] = [];

  readonly keep: KeepChunk = (lent) => {
    const free = this.#free.pop();
    const buffer = free && free.byteLength >= lent.length ? free : new SharedArrayBuffer(2 * lent.length);
    const bytes = new Uint8Array(buffer, 0, lent.length);
    bytes.set(lent);
    return bytes as Bytes;
  };

  release({ buffer }: Bytes): void {
    this.#free.push(buffer);
  }
}
