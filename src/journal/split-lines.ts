// The one reader of a stream's lines: of a journal's files, a transcript, and an MCP server's messages.
import type { Bytes } from '../core/call/sha256';
import { LF } from '../core/text/lines';

/** Whole lines that follow one another in a stream. Each has its LF, but for a last one that came without. */
export interface ByteChunk {
  /** The lines as they came. A chunk that is longer than its `limit`, for its last line's sake, is cut there. */
  bytes: Bytes;
  /** The number of its first line, from 1. */
  line: number;
  /** Where it lies in the stream, uncut: `file.slice(start, end)`. */
  start: number;
  end: number;
}

/** A chunk ends with the line that brings it to so many `lines` or `bytes`. No more than `limit` bytes are ever held. */
export interface ChunkSize {
  lines: number;
  bytes: number;
  limit: number;
}

/** Copies a chunk out of memory that is about to be used again. */
export type KeepChunk = (lent: Bytes) => Bytes;

/** It has done with each piece when it asks for the next. */
export async function* splitLines(
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  most: ChunkSize,
  keep: KeepChunk = (lent) => lent.slice(),
): AsyncGenerator<ByteChunk> {
  let held = new Uint8Array(0);
  let start = 0;
  let size = 0;
  let line = 1;
  let lines = 0;

  function hold(piece: Uint8Array): void {
    const needed = Math.min(size + piece.length, most.limit);
    if (needed > held.length) {
      const larger = new Uint8Array(Math.min(3 * needed, most.limit));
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
      if (++lines < most.lines && size + at - from < most.bytes) continue;
      hold(piece.subarray(from, at + 1));
      from = at + 1;
      yield release();
    }
    hold(piece.subarray(from));
  }
  if (size > 0) yield release();
}
