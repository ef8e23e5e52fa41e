import { LINE_LIMIT } from '../../core/journal/lines';
import { type KeepChunk, splitLines } from '../../journal/split-lines';

const CHUNK_BYTES = 2 * 2 ** 20;

/** No chunk holds more, so a reader may stop here and still tell that a line is past the limit. */
export const CHUNK_LIMIT = CHUNK_BYTES + LINE_LIMIT + 2;

/** Splits a journal's file into chunks of at most 1,000 lines and about 2 MB. */
export const splitChunks = (pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>, keep?: KeepChunk) =>
  splitLines(pieces, { lines: 1000, bytes: CHUNK_BYTES, limit: CHUNK_LIMIT }, keep);
