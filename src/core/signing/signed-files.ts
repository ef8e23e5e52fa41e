import type { SignedFiles } from '../journal/source';

export type SignedFileName = keyof SignedFiles;

/** In the order in which they are written: the checkpoint vouches for those before it. */
export const SIGNED_FILE_NAMES: SignedFileName[] = ['keys', 'versions', 'tree', 'checkpoint', 'period.tlog-proof'];

export function signedFileEntries(signed: SignedFiles = {}): [name: SignedFileName, text: string][] {
  return SIGNED_FILE_NAMES.flatMap((name) => (signed[name] ? [[name, signed[name]]] : []));
}

/** The lines that are not blank, of a text that may have gained a byte-order mark or other line ends. */
export function entriesOf(text = ''): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
}
