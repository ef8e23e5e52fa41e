import type { Bytes } from '../../core/call/sha256';
import { LINE_LIMIT } from '../../core/journal/lines';
import { LF } from '../../core/text/lines';

const CHUNK_LINES = 1000;
const CHUNK_BYTES = 2 * 2 ** 20;

/** No chunk holds more, so a reader may stop here and still tell that a line is past the limit. */
export const CHUNK_LIMIT = CHUNK_BYTES + LINE_LIMIT + 2;

/** Whole lines that follow one another in a file. */
export interface ByteChunk {
  /** The lines as they came. A chunk that is longer than `CHUNK_LIMIT`, for its last line's sake, is cut there. */
  bytes: Bytes;
  /** The number of its first line, from 1. */
  line: number;
  /** Where it lies in the stream, uncut: `file.slice(start, end)`. */
  start: number;
  end: number;
}

/** Copies a chunk out of memory that is about to be used again. */
export type KeepChunk = (lent: Bytes) => Bytes;

/**
 * Splits a stream into chunks of at most 1,000 lines and about 2 MB. Memory is bounded whatever the stream holds.
 * It has done with each piece when it asks for the next.
 */
export async function* splitChunks(
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  keep: KeepChunk = (lent) => lent.slice(),
): AsyncGenerator<ByteChunk> {
  let held = new Uint8Array(0);
  let start = 0;
  let size = 0;
  let line = 1;
  let lines = 0;

  function hold(piece: Uint8Array): void {
    const needed = Math.min(size + piece.length, CHUNK_LIMIT);
    if (needed > held.length) {
      const larger = new Uint8Array(Math.min(3 * needed, CHUNK_LIMIT));
      larger.set(held.subarray(0, size));
      held = larger;
    }
    if (size < needed) held.set(piece.subarray(0, needed - size), size);
    size += piece.length;
  }

  function release(): ByteChunk {
    const chunk = { bytes: keep(held.subarray(0, size)), line, start, end: start + size };
    [start, size, line, lines] = [chunk.end, 0, line + lines, 0];
    return chunk;
  }

  for await (const piece of pieces) {
    let from = 0;
    for (let at = piece.indexOf(LF); at !== -1; at = piece.indexOf(LF, at + 1)) {
      if (++lines < CHUNK_LINES && size + at - from < CHUNK_BYTES) continue;
      hold(piece.subarray(from, at + 1));
      from = at + 1;
      yield release();
    }
    hold(piece.subarray(from));
  }
  if (size > 0) yield release();
}

export function joinBytes(pieces: Uint8Array[]): Bytes {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
