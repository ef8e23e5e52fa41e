import type { Bytes } from '../../core/call/sha256';
import { parseRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { isOfThisFormat } from '../../core/journal/verify';
import { decodeExactly } from '../../core/text/decode';

/** A longer line is left to `readLine`, which does not recurse. */
const LONGEST = 2 ** 17;
const DEEPEST = 200;
const [OPENING_BRACE, CLOSING_BRACE] = [123, 125];
const HASH_MEMBER = ',"hash":""}'.length + 64;

/**
 * A quicker `readLine` for a line that is still exactly as it was sealed: its own text is then its body, and the
 * canonical form need not be built. Undefined for any other line, which says nothing about it.
 */
export function readSealedLine(line: Bytes): { kind: 'sealed'; record: JournalRecord; text: string } | undefined {
  const text = line.length > LONGEST ? undefined : decodeExactly(line)?.trim();
  const record = text === undefined ? undefined : parseRecord(text);
  if (text === undefined || !record || !isOfThisFormat(record)) return undefined;

  const ending = `,"hash":"${record.hash}"}`;
  if (ending.length !== HASH_MEMBER || !text.endsWith(ending)) return undefined;
  // JSON.stringify spells everything as the canonical form does, but keeps the order and escapes a lone surrogate.
  if (!isSorted(record, 0) || text.includes('\\ud') || JSON.stringify(record) !== text) return undefined;
  return { kind: 'sealed', record, text };
}

/** Turns a copy of such a line into its body, by closing it where its `hash` member begins. */
export function cutToBody(copy: Bytes): Bytes {
  const end = copy.lastIndexOf(CLOSING_BRACE) + 1 - HASH_MEMBER;
  copy[end] = CLOSING_BRACE;
  return copy.subarray(copy.indexOf(OPENING_BRACE), end + 1);
}

/** Whether the names ascend in every object. In a record, `hash` is out of turn. */
function isSorted(value: object, depth: number): boolean {
  if (depth > DEEPEST) return false;
  if (Array.isArray(value)) return value.every((item: unknown) => !isContainer(item) || isSorted(item, depth + 1));
  let before: string | undefined;
  for (const name in value) {
    const member = (value as Record<string, unknown>)[name];
    if (isContainer(member) && !isSorted(member, depth + 1)) return false;
    if (depth === 0 && name === 'hash') continue;
    if (before !== undefined && before >= name) return false;
    before = name;
  }
  return true;
}

const isContainer = (value: unknown) => typeof value === 'object' && value !== null;
