import { isObject } from '../call/json';
import type { Bytes } from '../call/sha256';
import { decodeUtf8 } from '../text/decode';
import type { JournalRecord } from './record';
import { LF } from '../text/lines';

export interface Line {
  start: number;
  end: number;
  text: string;
  /** False, and the text empty, if the line is past the limit or is not UTF-8. */
  decoded: boolean;
}

/** A longer line is unreadable. */
export const LINE_LIMIT = 16 * 2 ** 20;

/** So is one with more brackets, commas and colons. No record has so many, and parsing them could take all memory. */
const MOST_MARKS = 2_500_000;

const encoder = new TextEncoder();

/** Whether a parsed line has the members that every reader relies on. It says nothing about the hash. */
export function isRecord(value: unknown): value is JournalRecord {
  if (!isObject(value)) return false;
  const { action, decision, outcome, policy } = value;
  return (
    Number.isSafeInteger(value.seq) &&
    typeof value.time === 'string' &&
    typeof value.hash === 'string' &&
    typeof value.prev === 'string' &&
    Array.isArray(value.webhooks) &&
    isObject(action) &&
    typeof action.operation === 'string' &&
    typeof action.agent === 'string' &&
    typeof action.service === 'string' &&
    isObject(decision) &&
    typeof decision.effect === 'string' &&
    Array.isArray(decision.tried) &&
    isObject(outcome) &&
    typeof outcome.status === 'string' &&
    isObject(policy) &&
    typeof policy.hash === 'string'
  );
}

/** How many of the characters in `marks` a JSON text has outside its strings. */
export function countMarks(json: string, marks: string): number {
  let count = 0;
  let quoted = false;
  for (let at = 0; at < json.length; at++) {
    const character = json.charAt(at);
    if (character === '\\') at++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && marks.includes(character)) count++;
  }
  return count;
}

export function isTooLarge(line: string): boolean {
  return line.length > MOST_MARKS && countMarks(line, '{}[],:') > MOST_MARKS;
}

/** Undefined if the line is not a JSON object, or is too large to parse. */
export function parseLine(line: string): unknown {
  if (!line.trimEnd().endsWith('}') || isTooLarge(line)) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Undefined if the line is not a record. Readers pass such lines over; the check reports them. */
export function parseRecord(line: string): JournalRecord | undefined {
  const value = parseLine(line);
  return isRecord(value) ? value : undefined;
}

/** The line that begins at `start`, without its LF. */
export function lineAt(bytes: Uint8Array, start: number): Line {
  const found = bytes.indexOf(LF, start);
  const end = found === -1 ? bytes.length : found;
  const text = end - start > LINE_LIMIT ? undefined : decodeUtf8(bytes.subarray(start, end));
  return { start, end, text: text ?? '', decoded: text !== undefined };
}

/** Every line that is not blank. Each is decoded alone: a browser takes four times as long over one large text. */
export function* linesIn(bytes: Uint8Array): Generator<Line> {
  for (let start = 0; start < bytes.length;) {
    const line = lineAt(bytes, start);
    if (!line.decoded || line.text.trim() !== '') yield line;
    start = line.end + 1;
  }
}

/** The readable records in a chunk of whole lines. */
export function* recordsIn(bytes: Uint8Array): Generator<JournalRecord> {
  for (const { text } of linesIn(bytes)) {
    const record = parseRecord(text);
    if (record) yield record;
  }
}

/** Each is encoded alone, since one character past Latin-1 would put a joined text on the encoder's slow path. */
export function encodeLines(lines: string[], ending = '\n'): Bytes {
  const bytes = new Uint8Array(lines.reduce((most, line) => most + 3 * line.length + ending.length, 0));
  const end = encoder.encode(ending);
  let size = 0;
  for (const line of lines) {
    size += encoder.encodeInto(line, bytes.subarray(size)).written;
    for (const byte of end) bytes[size++] = byte;
  }
  return bytes.subarray(0, size);
}
