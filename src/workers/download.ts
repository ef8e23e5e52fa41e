import type { Snapshot } from '../storage/source';
import { type Stage, withStage } from '../storage/staging';
import type { JobControl } from './pool';

/** A page is never told that a download has ended, so its bytes are kept for longer than any should take. */
const KEPT_MS = 5 * 60_000;

/** `matches` in its name tells the check that a file's gaps are a filter's work. */
export type Scope = 'journal' | 'matches';

/** Each part is whole lines, the last LF included. The browser copies them to the file, and the page never holds them. */
export function downloadLines(parts: Blob[], scope: Scope = 'journal'): void {
  saveFile(new Blob(parts, { type: 'application/jsonl' }), fileName(scope, 'jsonl'));
}

/** A row for each record in `parts`, which are whole lines. */
export async function downloadCsv(parts: Blob[], control: JobControl, scope: Scope = 'journal'): Promise<void> {
  const { makeCsv } = await import('./csv');
  await withStage(sizeOf(parts), async (stage) => {
    const csv = await makeCsv(parts, stage, control);
    saveFile(new Blob([csv], { type: 'text/csv' }), fileName(scope, 'csv'), stage);
  });
}

/** Hands a file to the browser's downloads, and later releases the stage that it lies on. */
export function saveFile(content: Blob, name: string, stage?: Stage): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
    stage?.release();
  }, KEPT_MS);
}

export async function downloadZip(snapshot: Snapshot, control: JobControl): Promise<void> {
  const { makeZip } = await import('./zip');
  await withStage(sizeOf(snapshot.parts.map(({ blob }) => blob)), async (stage) => {
    const zip = await makeZip(snapshot, stage, control);
    saveFile(new Blob([zip], { type: 'application/zip' }), fileName('journal', 'zip'), stage);
  });
}

function fileName(scope: Scope, extension: string): string {
  return `okay-guard-${scope}-${new Date().toISOString().slice(0, 10)}.${extension}`;
}

function sizeOf(parts: Blob[]): number {
  return parts.reduce((sum, { size }) => sum + size, 0);
}
