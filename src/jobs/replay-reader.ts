import { matchingLines } from '../journal/replay-filter';
import type { Filter } from '../journal/search/filter';
import { ChunkReader, type HistoryScan, type Lines, type WantedLines } from '../policy/replay/reader';
import { withBytes } from '../storage/indexeddb/with-bytes';
import { nextTask } from './next-task';

/** Reads the studio's chunks. With a signal, it looks between them whether it is still wanted. */
export class StoredChunkReader extends ChunkReader {
  constructor(private readonly signal?: AbortSignal) {
    super();
  }

  override async scan(part: number, lines: Lines, wanted?: WantedLines): Promise<HistoryScan> {
    const scan = (bytes: Uint8Array) => {
      this.signal?.throwIfAborted();
      return super.scan(part, bytes, wanted);
    };
    if (lines instanceof Blob) return withBytes(lines, scan);
    if (this.signal) await nextTask();
    return scan(lines);
  }

  match(lines: Blob, filter: Filter): Promise<Uint32Array> {
    return withBytes(lines, (bytes) => matchingLines(bytes, filter));
  }
}
