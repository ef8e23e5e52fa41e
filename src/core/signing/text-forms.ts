// How bytes and numbers are spelt in keys, checkpoints and receipts. Each has one spelling, and no other is read.
import { base64 } from '@scure/base';
import type { Bytes } from '../call/sha256';

/** A text that is not of the form that was expected. `problem` follows the name of the text. */
export interface Malformed {
  problem: string;
}

export const toBase64 = (bytes: Uint8Array) => base64.encode(bytes);

/** Undefined unless it is padded Base64, and of `length` bytes if that is given. */
export function fromBase64(text: string | undefined, length?: number): Bytes | undefined {
  try {
    const bytes = text === undefined ? undefined : (base64.decode(text) as Bytes);
    return length === undefined || bytes?.length === length ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined unless it is decimal digits with no leading zero. */
export function fromDecimal(text: string | undefined): number | undefined {
  return text !== undefined && /^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : undefined;
}

/** The lines of a text that may have gained a byte-order mark, other line ends, spaces or blank lines on its way here. */
export function linesOf(text: string): string[] {
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
  return lines.filter((line, at) => line !== '' || lines[at - 1] !== '');
}

/** A text as it was written, which is the only form that other verifiers take. */
export const asWritten = (text: string) => `${linesOf(text).join('\n')}\n`;
