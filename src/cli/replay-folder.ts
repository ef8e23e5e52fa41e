import { availableParallelism } from 'node:os';
import type { Policy } from '../core/policy/policy';
import { startNodeThread } from '../jobs/node-threads';
import { UNWATCHED, withThreads } from '../jobs/runner';
import { textsFor } from '../policy/replay/policy-texts';
import { replay } from '../policy/replay/replay';
import type { ReplayReport } from '../policy/replay/report';
import { type Folder, inParts, sizeOf } from './folder';
import type { ReplayApi } from './replay-thread';

/** A thread takes about as long to start as this much takes to replay. */
const BYTES_A_THREAD = 2 ** 24;
/** Until it has read about this much, each thread keeps a second core busy compiling its code. */
const WARM_BYTES = 2 ** 27;
const MOST_THREADS = 4;

function threadsFor({ files }: Folder): number {
  const size = files.reduce((sum, file) => sum + sizeOf(file), 0);
  const cores = Math.floor(availableParallelism() / (size < WARM_BYTES ? 2 : 1));
  return Math.min(MOST_THREADS, cores, Math.ceil(size / BYTES_A_THREAD));
}

/** Replays a journal, on several threads if it is large. */
export async function replayFolder(policy: Policy, folder: Folder): Promise<ReplayReport> {
  const count = threadsFor(folder);
  if (count < 2) return replay(policy, inParts(folder));
  const texts = await textsFor(policy.text, folder.policies);
  const start = () => startNodeThread<ReplayApi>(new URL('replay-thread.js', import.meta.url));
  return withThreads(start, { ...UNWATCHED, count }, async (readers) => {
    await Promise.all(readers.map((reader) => reader.begin(policy.text, texts)));
    return replay(policy, inParts(folder), { readers });
  });
}
