// Sealing for a thousand drafts at a time. A property test holds it equal to the core's `sealAfter`.
import { type Bytes, sha256 } from '../core/call/sha256';
import { canonical } from '../core/journal/canonical';
import { type Draft, FORMAT, type JournalRecord } from '../core/journal/record';
import type { Head, Sealed } from '../core/journal/seal';

/** Its record is as the line parses, down to the order of its members. Its bytes end in the LF. */
export interface Encoded extends Sealed {
  bytes: Bytes;
}

const DEEPEST = 200;
const BUFFER_BYTES = 2 ** 20;
/** For `,"hash":"…"` and the LF. */
const ENDING_BYTES = 75;

const encoder = new TextEncoder();

/** Stands for a value that `JSON.stringify` cannot be made to write canonically. */
const UNSORTABLE = Symbol();

const beginsWithDigit = (key: string) => key.charCodeAt(0) >= 48 && key.charCodeAt(0) <= 57;

/** A copy with every object's members in canonical order. */
function sorted(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return value.isWellFormed() ? value : UNSORTABLE;
  if (typeof value === 'number') return Number.isFinite(value) ? value : UNSORTABLE;
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (depth > DEEPEST) return UNSORTABLE;
  if (Array.isArray(value)) {
    const items = [];
    for (const item of value) items.push(sorted(item, depth + 1));
    return items.includes(UNSORTABLE) ? UNSORTABLE : items;
  }
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) {
    const given = (value as Record<string, unknown>)[key];
    if (given === undefined) continue;
    // An object lists its integer keys first, whatever the order they were added in.
    if (key === '__proto__' || beginsWithDigit(key) || !key.isWellFormed()) return UNSORTABLE;
    if ((copy[key] = sorted(given, depth + 1)) === UNSORTABLE) return UNSORTABLE;
  }
  return copy;
}

export async function sealMany(head: Head, drafts: Draft[], now: string): Promise<Encoded[]> {
  const time = head.time !== undefined && head.time > now ? head.time : now;
  const sealed: Encoded[] = [];
  let { seq, hash: prev } = head;
  let buffer = new Uint8Array(0);
  let start = 0;
  for (const draft of drafts) {
    const unsealed = Object.assign({}, draft, { v: FORMAT, seq: ++seq, time, prev });
    const inOrder = sorted(unsealed, 0);
    const body = inOrder === UNSORTABLE ? canonical(unsealed) : JSON.stringify(inOrder);
    const record = (inOrder === UNSORTABLE ? JSON.parse(body) : inOrder) as JournalRecord;

    const most = 3 * body.length + ENDING_BYTES;
    if (start + most > buffer.length) [buffer, start] = [new Uint8Array(Math.max(most, BUFFER_BYTES)), 0];
    let end = start + encoder.encodeInto(body, buffer.subarray(start)).written;
    record.hash = prev = await sha256(buffer.subarray(start, end));
    const ending = `,"hash":"${prev}"}`;
    end += encoder.encodeInto(`${ending}\n`, buffer.subarray(end - 1)).written - 1;
    sealed.push({ record, line: body.slice(0, -1) + ending, bytes: buffer.subarray(start, end) });
    start = end;
  }
  return sealed;
}
