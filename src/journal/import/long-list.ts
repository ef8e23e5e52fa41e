// A document that is one long list of runs is parsed a part at a time, so that it is never all in memory.
import { parseSavedJson } from '../../core/call/intake';
import { type Json, listOf } from '../../core/call/json';
import { bytesIn } from '../../core/journal/source';
import { decodeUtf8 } from '../../core/text/decode';
import { isMessage } from './messages';

const [QUOTE, COMMA, OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 44, 91, 92, 93, 123, 125];

/** A file is read this much at a time. */
export const CHUNK_BYTES = 2_000_000;

/** `first` has been read already. */
export async function* piecesOf(file: Blob, size = CHUNK_BYTES, first = new Uint8Array()): AsyncGenerator<Uint8Array> {
  yield first;
  for (let offset = first.length; offset < file.size; offset += size)
    yield await bytesIn(file.slice(offset, offset + size));
}

/** Some of the list's items: from its start or from a comma, to another comma or the file's end. */
export type Part = [from: number, to: number];

/** Cuts at the first comma between two items that lies `least` bytes or more into a part. It checks no syntax. */
async function cut(file: Blob, least: number): Promise<Part[]> {
  const parts: Part[] = [];
  let [offset, from, depth, isInText, isEscaped] = [0, 0, 0, false, false];
  for await (const chunk of piecesOf(file, least)) {
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) isInText = !isInText;
      else if (isInText) isEscaped = byte === BACKSLASH;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
        // Where much follows, the list was only the first of JSON lines.
        if (--depth === 0) return file.size - offset > 2 * least ? [] : [...parts, [from, file.size]];
      } else if (byte === COMMA && depth === 1 && offset + at - from >= least) parts.push([from, (from = offset + at)]);
    }
    offset += chunk.length;
  }
  return [];
}

/** Empty if the part is not valid JSON. */
export async function itemsIn(file: Blob, [from, to]: Part): Promise<Json[]> {
  const bytes = await bytesIn(file.slice(from, to + 1));
  if (from > 0) bytes[0] = OPEN_LIST;
  if (to < file.size) bytes[to - from] = CLOSE_LIST;
  try {
    return listOf(parseSavedJson(decodeUtf8(bytes) ?? ''));
  } catch {
    return [];
  }
}

/** None unless the whole file is a valid list. Also none for a list of messages, which is one run and is read whole. */
export async function partsOfList(file: Blob, least = CHUNK_BYTES): Promise<Part[]> {
  const parts = await cut(file, least);
  if (parts.length < 2) return [];
  for (const part of parts) {
    const items = await itemsIn(file, part);
    if (items.length === 0 || items.some(isMessage)) return [];
  }
  return parts;
}
