import { mayBeTranscript, oldestFirst, SKIPPED_FOLDERS } from '../../../journal/import/file-names';

/** The JSON files anywhere under a folder, by their paths. One that vanishes while it is listed is passed over. */
export async function filesUnder(folder: FileSystemDirectoryHandle, path = ''): Promise<[string, File][]> {
  const found: Promise<[string, File][]>[] = [];
  for await (const [name, handle] of folder) {
    if (handle.kind === 'directory' && !SKIPPED_FOLDERS.includes(name)) {
      found.push(filesUnder(handle, `${path}${name}/`).catch(() => []));
    } else if (handle.kind === 'file' && mayBeTranscript(name)) {
      found.push(
        handle.getFile().then(
          (file): [string, File][] => [[path + name, file]],
          () => [],
        ),
      );
    }
  }
  return (await Promise.all(found)).flat();
}

/** What was dropped: each file, and the JSON files under each folder. Call it during the drop event. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files = dropped.map(async ({ entry, file }) =>
    entry?.isDirectory ? (await entryFiles(entry)).sort(oldestFirst) : (file ?? []),
  );
  return (await Promise.all(files)).flat();
}

async function entryFiles(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    if (!mayBeTranscript(entry.name)) return [];
    return [await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
  }
  if (SKIPPED_FOLDERS.includes(entry.name)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return files.flat();
    files.push(...(await Promise.all(some.map(entryFiles))));
  }
}
