// The JSON values that release 0.1 found in a file. What it could not read is passed over.
import { type Json, parseSavedJson } from './json';

const DOCUMENT_BYTES = 256 * 2 ** 20;
const LINE_BYTES = 64 * 2 ** 20;

/** `end` is how far the file has been read. A line that is not JSON has no `value`. */
interface Entry {
  end: number;
  value?: Json;
}

const CHUNK_BYTES = 2_000_000;
const LF = 10;
/** Only a document that was laid out for people has nothing but brackets on its first line. */
const LAID_OUT = /^\s*[[{]{1,3}[ \t]*\r?\n\s*[[{}\]"]/;
/** Where one laid-out document ends and the next begins, as `jq .` writes JSON lines. */
const BETWEEN_DOCUMENTS = /(?<=\n[}\]])\s*\n(?=[{[])/;

const decoder = new TextDecoder();

/** Yields the entries a few megabytes at a time. */
export async function* entriesOf(file: Blob): AsyncGenerator<Entry[]> {
  const head = await file.slice(0, 4096).text();
  if (LAID_OUT.test(head)) {
    yield await documentsIn(file);
    return;
  }
  let isFirst = true;
  for await (const lines of linesOf(file)) {
    const entries = lines.map(entryOf);
    const [first] = entries;
    const whole = isFirst && first && !('value' in first) && /^\s*[[{]/.test(head) && (await asOne(file, entries));
    if (whole) {
      yield whole;
      return;
    }
    isFirst &&= !first;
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
  if (end > DOCUMENT_BYTES) return [];
  const text = await file.text();
  try {
    return [{ end, value: parseSavedJson(text) }];
  } catch {
    try {
      return text.split(BETWEEN_DOCUMENTS).map((part) => ({ end, value: parseSavedJson(part) }));
    } catch {
      return [];
    }
  }
}

interface Line {
  end: number;
  /** Absent past the limit. */
  text?: string;
}

const LOGGED_TIME = /^\[?(\d{4}-\d\d-\d\d[T ][\d:.,]+(?:Z|[+-][\d:]+)?)/;

function entryOf({ text = '', end }: Line): Entry {
  try {
    return { end, value: parseSavedJson(text) };
  } catch {
    const value = loggedIn(text);
    return value ? { end, value } : { end };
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

/** A blank line, or the framing of an event stream. */
const SAYS_NOTHING = /^(?:$|(?:event|id|retry): \S+$)/;

/** The lines that say something. A long line is never held: it is read again once its end is known. */
async function* linesOf(file: Blob): AsyncGenerator<Line[]> {
  let start = 0;
  let line = 1;
  let reported = 0;
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const chunk = new Uint8Array(await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer());
    const lines: Line[] = [];
    for (let from = 0; from < chunk.length;) {
      const feed = chunk.indexOf(LF, from);
      const end = offset + (feed < 0 ? chunk.length : feed);
      const isLast = end === file.size;
      if (end - start > LINE_BYTES) {
        if (reported !== line) lines.push({ end });
        reported = line;
      } else if (feed >= 0 || isLast) {
        const bytes = start >= offset ? chunk.subarray(from, end - offset) : await file.slice(start, end).arrayBuffer();
        const text = decoder.decode(bytes).trim();
        if (!SAYS_NOTHING.test(text)) lines.push({ end, text });
      }
      if (feed < 0) break;
      from = feed + 1;
      start = end + 1;
      line++;
    }
    yield lines;
  }
}
