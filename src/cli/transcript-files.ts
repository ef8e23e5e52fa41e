import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { mayBeTranscript, oldestFirst, SKIPPED_FOLDERS } from '../journal/import/file-names';
import { Misuse } from './output';

interface TranscriptFile {
  path: string;
  /** Whether the user gave this path, and not a folder above it. */
  named: boolean;
}

/** `name` is the file's path. */
function filesUnder(folder: string): { name: string; lastModified: number }[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED_FOLDERS.includes(entry.name) ? [] : filesUnder(path);
    const stats = mayBeTranscript(entry.name) ? statSync(path, { throwIfNoEntry: false }) : undefined;
    return stats?.isFile() ? [{ name: path, lastModified: stats.mtimeMs }] : [];
  });
}

/** Each file that was named, and the JSON files under each folder. */
export function transcriptFiles(paths: string[]): TranscriptFile[] {
  return paths.flatMap((path): TranscriptFile[] => {
    if (!existsSync(path))
      throw new Misuse(`There is no file or folder ${path}. Give a transcript, or a folder of them.`);
    if (!statSync(path).isDirectory()) return [{ path, named: true }];
    return filesUnder(path)
      .sort(oldestFirst)
      .map(({ name }) => ({ path: name, named: false }));
  });
}
