import { parseOrThrow } from '../core/syntax/parse';
import { ChunkReader } from '../policy/replay/reader';
import type { Reader } from '../policy/replay/replay';
import { withBytes } from '../storage/indexeddb/with-bytes';
import { nextTask } from './next-task';

/** A reader in the calling thread. With a signal, it looks between chunks whether it is still wanted. */
export function threadReader(policyText: string, texts: Map<string, string>, signal?: AbortSignal): Reader {
  const reader = new ChunkReader(parseOrThrow(policyText), texts);
  return {
    async scan(part, lines, wanted) {
      const scan = (bytes: Uint8Array) => {
        signal?.throwIfAborted();
        return reader.scan(part, bytes, wanted);
      };
      if (lines instanceof Blob) return withBytes(lines, scan);
      if (signal) await nextTask();
      return scan(lines);
    },
    finish: (part, answers) => reader.finish(part, answers),
  };
}
