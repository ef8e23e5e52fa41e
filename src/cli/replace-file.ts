import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** In one step, so that no reader ever sees half a file. With `flush`, the text is on disk first. */
export function replaceFile(path: string, text: string, options: { mode?: number; flush?: boolean } = {}): void {
  const draft = `${path}.${process.pid}-${Date.now()}.new`;
  writeFileSync(draft, text, { ...options, flag: 'wx' });
  renameSync(draft, path);
}

/** A JSON file in the home folder, which only its owner can read. */
export function writePrivateFile(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, `${JSON.stringify(value, undefined, 2)}\n`, { mode: 0o600 });
}
