// Which files of a folder are read as transcripts, and in what order.
const TRANSCRIPT_NAME = /\.(?:json|jsonl|ndjson)$/i;

export const SKIPPED_FOLDERS = ['.git', 'node_modules', '__MACOSX'];

/** Whether a file in a folder is worth reading. `._x.json` is what macOS leaves beside `x.json`. */
export function mayBeTranscript(name: string): boolean {
  return TRANSCRIPT_NAME.test(name) && !name.startsWith('._');
}

type Dated = Pick<File, 'name' | 'lastModified'>;

/** Older conversations first, so that history is in place when later ones are decided. */
export function oldestFirst(a: Dated, b: Dated): number {
  return a.lastModified - b.lastModified || a.name.localeCompare(b.name, 'en');
}
