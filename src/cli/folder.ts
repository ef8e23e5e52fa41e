import {
  closeSync,
  createReadStream,
  existsSync,
  openAsBlob,
  openSync,
  readdirSync,
  readSync,
  statSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, extname, join, resolve } from 'node:path';
import { recordsIn } from '../core/journal/lines';
import type { ByteChunk, KeepChunk } from '../journal/split-lines';
import { findJournal, JOURNAL_FOLDER, POLICIES_FOLDER } from '../storage/folder/folder';
import { type JournalFolder, type Open, readChunks, readFolder } from '../storage/folder/read-folder';
import { Misuse } from './output';

/** A file's path, or what was unpacked from a zip. */
type Stored = string | Blob;

export interface Folder<File extends Stored = Stored> extends JournalFolder<File> {
  path: string;
}

export type LinesFile = Folder['files'][number];

const open: Open<Stored> = (path, most = Infinity) => {
  if (typeof path !== 'string') return path.slice(0, Math.min(most, path.size)).stream();
  return createReadStream(requireFile(path), { end: most - 1, highWaterMark: Math.min(most, 2 ** 20) });
};

/** A journal to read: a folder, a zip of one, or one file of JSON lines. */
export async function openJournal(home: string): Promise<Folder> {
  const path = expand(home);
  if (!existsSync(path) || isFolder(path)) return openFolder(home);
  if (!statSync(path).isFile()) throw new Misuse(`${path} cannot be read twice, as a journal is. Save it as a file.`);
  if (/\.zip$/i.test(path)) return openZip(path);

  const folder = { path, ...(await readFolder<Stored>({ lines: new Map([[basename(path), path]]) }, open)) };
  for await (const { bytes } of chunksOf(folder.files)) if (!recordsIn(bytes).next().done) return folder;
  throw new Misuse(
    `There is no journal record in ${path}: a journal has one a line, in UTF-8. Give --home a journal's folder, its .zip or its JSON lines.`,
  );
}

async function openZip(path: string): Promise<Folder> {
  const [{ readZip }, { temporaryFile }] = [
    await import('../storage/folder/zip-archive'),
    await import('./staged-file'),
  ];
  const found = await readZip(new File([await openAsBlob(path)], path), temporaryFile(), () => undefined);
  if (!found.ok) throw new Misuse(found.problem);
  return { path, ...(await readFolder<Stored>(found.layout, open)) };
}

/** `home` holds `journal/`, or is that folder itself. */
export async function openFolder(home: string): Promise<Folder<string>> {
  const given = expand(home);
  const path = [join(given, JOURNAL_FOLDER), given].find(isFolder);
  const advice = 'Give --home the folder that holds journal/.';
  if (path === undefined)
    throw new Misuse(
      `${existsSync(given) ? `${given} is not a folder` : `There is no ${extname(given) ? 'file or folder' : 'folder'} ${given}`}. ${advice}`,
    );

  const names = readdirSync(path);
  if (isFolder(join(path, POLICIES_FOLDER))) {
    names.push(...['', ...readdirSync(join(path, POLICIES_FOLDER))].map((name) => `${POLICIES_FOLDER}/${name}`));
  }
  const found = findJournal(names.map((name) => [name, join(path, name)]));
  if (!found.ok) throw new Misuse(`There is no journal in ${path}: no chain.json and no .jsonl file. ${advice}`);

  return { path, ...(await readFolder(found.layout, open)) };
}

export async function* chunksOf(files: LinesFile[], keep?: KeepChunk): AsyncGenerator<ByteChunk & { file: LinesFile }> {
  const buffer = Buffer.allocUnsafeSlow(2 ** 20);
  for (const file of files) {
    const pieces = typeof file.file === 'string' ? readInto(buffer, file.file) : open(file.file);
    for await (const chunk of readChunks(file.name, pieces, keep)) yield { ...chunk, file };
  }
}

/** A stream would take fresh memory for each piece, and collecting that takes longer than the reading. */
function* readInto(buffer: Buffer, path: string): Generator<Buffer> {
  const file = openSync(requireFile(path), 'r');
  try {
    for (let size; (size = readSync(file, buffer)) > 0;) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

function requireFile(path: string): string {
  if (isFolder(path)) throw new Misuse(`${path} is a folder, not a file.`);
  return path;
}

/** The journal as a replay or a report reads it. */
export const inParts = (folder: Folder) => ({
  ...folder,
  async *parts() {
    for await (const { bytes } of chunksOf(folder.files)) yield bytes;
  },
});

export const sizeOf = ({ file }: LinesFile): number => (typeof file === 'string' ? statSync(file).size : file.size);

function expand(home: string): string {
  return resolve(home.replace(/^~(?=$|[/\\])/, homedir));
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
