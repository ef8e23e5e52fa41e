import type { Bytes } from '../../core/call/sha256';
import { yieldingToCalls } from './yield-to-calls';

const UNREADABLE = 'The browser could not read part of the journal. If it is from a file that changed, open it again.';

/** Holds any usual segment. A buffer that had to be larger is not kept. */
const BUFFER_BYTES = 4 * 2 ** 20;

const spare: ArrayBuffer[] = [];

/** Chromium collects a reader that only its own read refers to, and that read then never ends. */
const reading = new Set<ReadableStreamBYOBReader>();

/**
 * Lends a Blob's bytes to `use`, which must not keep them: the next Blob is read into the same memory.
 * Fresh memory for each of a thousand segments takes a fifth of a search's time.
 */
export function withBytes<Result>(blob: Blob, use: (bytes: Bytes) => Result | Promise<Result>): Promise<Result> {
  return yieldingToCalls(async () => {
    const usual = blob.size <= BUFFER_BYTES;
    const empty = usual ? (spare.pop() ?? new ArrayBuffer(BUFFER_BYTES)) : new ArrayBuffer(blob.size);
    const reader = blob.stream().getReader({ mode: 'byob' });
    reading.add(reader);
    const buffer = await readInto(empty, reader, blob.size)
      .catch((cause: unknown) => {
        // A stream calls any failure a network error.
        throw new Error(UNREADABLE, { cause });
      })
      .finally(() => reading.delete(reader));
    const result = await use(new Uint8Array(buffer, 0, blob.size));
    if (usual) spare.push(buffer);
    return result;
  });
}

/** Each read takes the buffer and gives its memory back as a new one. */
async function readInto(buffer: ArrayBuffer, reader: ReadableStreamBYOBReader, size: number): Promise<ArrayBuffer> {
  for (let filled = 0; filled < size;) {
    const { value, done } = await reader.read(new Uint8Array(buffer, filled));
    if (done) throw new Error(`It ended after ${filled} of ${size} bytes.`);
    filled += value.length;
    buffer = value.buffer;
  }
  return buffer;
}
