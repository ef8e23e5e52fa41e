import { closeSync, mkdtempSync, openAsBlob, openSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { OutputFile } from '../storage/folder/zip-archive';

let folder: string | undefined;
let files = 0;

/** A file for what is too large for memory. Only this user can read it, and it goes when the command ends. */
export function temporaryFile(): OutputFile {
  return fileAt(join((folder ??= temporaryFolder()), String(++files)));
}

export function fileAt(path: string): OutputFile {
  const descriptor = openSync(path, 'w');
  const file: OutputFile = {
    size: 0,
    append(bytes) {
      writeFileSync(descriptor, bytes);
      file.size += bytes.length;
    },
    close() {
      closeSync(descriptor);
      return openAsBlob(path);
    },
  };
  return file;
}

function temporaryFolder(): string {
  const made = mkdtempSync(join(tmpdir(), 'okay-guard-'));
  process.on('exit', () => rmSync(made, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return made;
}
