// Turns a file into JSON values: one for a document, and one a line for JSON lines, which stream.
import { parseSavedJson } from '../../core/call/intake';
import type { Json } from '../../core/call/json';
import { formatBytes, messageOf } from '../../core/call/wording';
import { bytesIn } from '../../core/journal/source';
import { decodeUtf8, NOT_UTF8 } from '../../core/text/decode';
import { LF } from '../../core/text/lines';
import { splitLines } from '../split-lines';
import { CHUNK_BYTES, itemsIn, partsOfList, piecesOf } from './long-list';

const DOCUMENT_BYTES = 256 * 2 ** 20;
const LINE_BYTES = 64 * 2 ** 20;

/** A value, or why a line has none. A whole document has no `line`. `end` is how far the file has been read. */
export type Entry = { line?: number; end: number } & ({ value: Json } | { problem: string; isLast?: boolean });

/** It follows the name of a file or a line. */
export const ONLY_CR = 'has lines that end in CR alone. Save the file with LF or CRLF line ends.';
/** One value ends and the next begins, with no LF between them. */
const CR_BETWEEN = /[}\]][ \t]*\r+[ \t]*[^\s,}\]]/;

/** Only a document that was laid out for people has nothing but brackets on its first line. */
const LAID_OUT = /^\s*[[{]{1,3}[ \t]*\r?\n\s*[[{}\]"]/;
/** Where one laid-out document ends and the next begins, as `jq .` writes JSON lines. */
const BETWEEN_DOCUMENTS = /(?<=\n[}\]])\s*\n(?=[{[])/;

/** Yields the entries a few megabytes at a time. A problem with no `line` means that the file cannot be read at all. */
export async function* entriesOf(file: Blob): AsyncGenerator<Entry[]> {
  // Each read costs a browser some milliseconds, and most transcripts need only this one.
  const first = await bytesIn(file.size > CHUNK_BYTES ? file.slice(0, CHUNK_BYTES) : file);
  const head = new TextDecoder().decode(first.subarray(0, 4096));
  if (head.slice(0, 4).includes('\0')) {
    yield [{ end: file.size, problem: `${NOT_UTF8} If it is an archive, unpack it.` }];
    return;
  }
  const mayBeLongList = /^\s*\[/.test(head) && file.size > CHUNK_BYTES && file.size <= DOCUMENT_BYTES;
  const parts = mayBeLongList ? await partsOfList(file) : [];
  for (const part of parts) yield [{ end: part[1], value: await itemsIn(file, part) }];
  if (parts.length > 0) return;
  const mayBeDocument = /^\s*[[{]/.test(head);
  if (LAID_OUT.test(head) || (mayBeDocument && file.size > DOCUMENT_BYTES && (await beginsWithLongLine(file)))) {
    yield await documentsIn(file);
    return;
  }
  let isFirst = true;
  for await (const entries of linesOf(piecesOf(file, CHUNK_BYTES, first))) {
    const beginsBadly = isFirst && entries.slice(0, 1).some((entry) => 'problem' in entry);
    const whole = beginsBadly && mayBeDocument && (await asOne(file, entries));
    if (whole) {
      yield whole;
      return;
    }
    isFirst &&= entries.length === 0;
    yield entries;
  }
}

/** A first line that is no value may start a document, or only be a bad line. Undefined if it is a bad line. */
async function asOne(file: Blob, entries: Entry[]): Promise<Entry[] | undefined> {
  const hasGoodLines = entries.some((entry) => 'value' in entry);
  if (file.size > DOCUMENT_BYTES && hasGoodLines) return undefined;
  const whole = await documentsIn(file);
  const mayHaveGoodLines = hasGoodLines || (file.size <= DOCUMENT_BYTES && (entries.at(-1)?.end ?? 0) < file.size - 2);
  return whole.some((entry) => 'value' in entry) || !mayHaveGoodLines ? whole : undefined;
}

async function documentsIn(file: Blob): Promise<Entry[]> {
  const end = file.size;
  if (end > DOCUMENT_BYTES) {
    const limits = 'the limit is 256 MB for one JSON document and 64 MB for a line';
    return [{ end, problem: `is ${formatBytes(end)}, and ${limits}. Split it, or save it with one run a line.` }];
  }
  const text = decodeUtf8(await bytesIn(file));
  if (text === undefined) return [{ end, problem: NOT_UTF8 }];
  try {
    return [{ end, value: parseSavedJson(text) }];
  } catch (error) {
    try {
      return text.split(BETWEEN_DOCUMENTS).map((part) => ({ end, value: parseSavedJson(part) }));
    } catch {
      if (CR_BETWEEN.test(text)) return [{ end, problem: ONLY_CR }];
      return [{ end, problem: `is not valid JSON (${messageOf(error)}). If it was cut off, save it again whole.` }];
    }
  }
}

const LOGGED_TIME = /^\[?(\d{4}-\d\d-\d\d[T ][\d:.,]+(?:Z|[+-][\d:]+)?)/;
const NOT_JSON = 'This line is not valid JSON, so it was left out.';
const TOO_LONG = 'This line is longer than 64 MB, which is the limit, so it was left out.';

/** A blank line, or the framing of an event stream. */
const SAYS_NOTHING = /^(?:$|(?:event|id|retry): \S+$)/;

function entryOf(bytes: Uint8Array, line: number, end: number, isLast: boolean): Entry | undefined {
  const text = decodeUtf8(bytes)?.trim();
  if (text === undefined) return { line, end, isLast, problem: `This line ${NOT_UTF8}` };
  if (SAYS_NOTHING.test(text)) return undefined;
  try {
    return { line, end, value: parseSavedJson(text) };
  } catch {
    const value = loggedIn(text);
    if (value) return { line, end, value };
    return CR_BETWEEN.test(text)
      ? { line, end, problem: `This line ${ONLY_CR}` }
      : { line, end, isLast, problem: NOT_JSON };
  }
}

/** A JSON-RPC message behind a logger's prefix or an event stream's `data:`, with the time that the line begins with. */
function loggedIn(text: string): Json | undefined {
  const from = text.indexOf('{');
  if (from < 1 || text.startsWith('[{') || !text.includes('"jsonrpc"')) return undefined;
  try {
    const message = parseSavedJson(text.slice(from).replace(/ \{ metadata: undefined \}$/, ''));
    return { time: LOGGED_TIME.exec(text)?.[1] ?? null, message };
  } catch {
    return undefined;
  }
}

/** The lines that say something, some megabytes at a time. The last come once the reader has let go of its bytes. */
async function* linesOf(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Entry[]> {
  const oneByOne = { lines: 1, bytes: Infinity, limit: LINE_BYTES + 1 };
  let entries: Entry[] = [];
  let from = 0;
  for await (const { bytes, line, start, end } of splitLines(pieces, oneByOne, (lent) => lent)) {
    const isLast = bytes.at(-1) !== LF;
    const entry =
      isLast && end - start > LINE_BYTES ? { line, end, problem: TOO_LONG } : entryOf(bytes, line, end, isLast);
    if (start - from >= CHUNK_BYTES) {
      yield entries;
      [entries, from] = [[], start];
    }
    if (entry) entries.push(entry);
  }
  yield entries;
}

async function beginsWithLongLine(file: Blob): Promise<boolean> {
  for await (const piece of piecesOf(file.slice(0, LINE_BYTES + 1))) if (piece.includes(LF)) return false;
  return true;
}
