import { availableParallelism } from 'node:os';
import { transfer } from 'comlink';
import type { Bytes } from '../core/call/sha256';
import type { Origin } from '../core/journal/source';
import type { Evidence } from '../core/journal/verify';
import { startNodeThread } from '../jobs/node-threads';
import { inOrder, UNWATCHED, withThreads } from '../jobs/runner';
import { checkChunk, type ChunkCheck } from '../journal/check/check-chunk';
import { chunksOf, type LinesFile, sizeOf } from './folder';
import { nodeDigest } from './node-digest';
import type { ScanApi } from './scan-thread';

/** A thread takes about as long to start as this much takes to check. */
const BYTES_A_THREAD = 2 ** 24;

/** Each costs memory, and past this many the one that reads cannot keep up. */
const MOST_THREADS = 4;

/** Checks each chunk of the files, on several threads if they are large. `take` gets the results in the files' order. */
export async function checkFiles(
  files: LinesFile[],
  evidence: Evidence,
  take: (check: ChunkCheck, origin: Origin) => Promise<void>,
): Promise<void> {
  const checkWith = async (checkers: { check: (bytes: Bytes) => Promise<ChunkCheck> }[]) => {
    const results = inOrder(checkers, chunksOf(files), async (checker, { bytes, line, file }) => ({
      check: await checker.check(transfer(bytes, [bytes.buffer])),
      origin: { file: file.name, day: file.day, line },
    }));
    for await (const { check, origin } of results) await take(check, origin);
  };
  const size = files.reduce((sum, file) => sum + sizeOf(file), 0);
  const count = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(size / BYTES_A_THREAD));
  if (count < 2) return checkWith([{ check: (bytes) => checkChunk(bytes, evidence, nodeDigest) }]);
  const start = () => startNodeThread<ScanApi>(new URL('scan-thread.js', import.meta.url));
  await withThreads(start, { ...UNWATCHED, count }, async (workers) => {
    await Promise.all(workers.map((worker) => worker.begin(evidence)));
    await checkWith(workers);
  });
}
