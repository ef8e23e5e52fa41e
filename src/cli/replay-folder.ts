import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { type Remote, transfer } from 'comlink';
import type { Policy } from '../core/policy/policy';
import { startNodeThread } from '../jobs/node-threads';
import { UNWATCHED, withThreads } from '../jobs/runner';
import type { Summary } from '../journal/search/summary';
import { bytesOf } from '../policy/replay/reader';
import { type Reader, replay } from '../policy/replay/replay';
import { type Folder, inParts, sizeOf } from './folder';
import { SummarizingReader } from './replay-reader';

/** A thread takes about as long to start as this much takes to replay. */
const BYTES_A_THREAD = 2 ** 24;
const MOST_THREADS = 4;

/** Replays a journal in this thread and, if it is large, in others. It also gives each part's summary. */
export async function replayFolder(policy: Policy, folder: Folder) {
  const summaries: Summary[] = [];
  const keepingSummaries = (reader: SummarizingReader | Remote<SummarizingReader>): Reader => ({
    begin: (text, texts) => reader.begin(text, texts),
    finish: (part, answers) => reader.finish(part, answers),
    async scan(part, lines) {
      const bytes = await bytesOf(lines);
      // This thread hears from the others before it reads a part of its own.
      if (reader instanceof SummarizingReader) await setImmediate();
      const scan = await reader.scan(part, transfer(bytes, [bytes.buffer]));
      summaries[part] = scan.summary;
      return scan;
    },
  });
  const replayWith = async (others: Remote<SummarizingReader>[]) => {
    const readers = [...others, new SummarizingReader()].map(keepingSummaries);
    return { report: await replay(policy, inParts(folder), { readers }), summaries };
  };
  const size = folder.files.reduce((sum, file) => sum + sizeOf(file), 0);
  const count = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(size / BYTES_A_THREAD)) - 1;
  const start = () => startNodeThread<SummarizingReader>(new URL('replay-thread.js', import.meta.url));
  return count > 0 ? withThreads(start, { ...UNWATCHED, count }, replayWith) : replayWith([]);
}
