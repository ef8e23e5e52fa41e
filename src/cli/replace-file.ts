import { renameSync, rmSync, writeFileSync } from 'node:fs';

/** In one step, so that no reader ever sees half a file. With `flush`, the text is on disk first. */
export function replaceFile(path: string, text: string, options: { mode?: number; flush?: boolean } = {}): void {
  const draft = `${path}.${process.pid}.new`;
  rmSync(draft, { force: true });
  writeFileSync(draft, text, { ...options, flag: 'wx' });
  renameSync(draft, path);
}
