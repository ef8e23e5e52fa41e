// A journal folder on disk, through the File System Access API. A write takes effect whole, when its file is closed.
import type { Chain } from '../../core/journal/chain';
import { bytesIn } from '../../core/journal/source';
import { LONGEST_RECEIPT } from '../../core/signing/receipt';
import { CHAIN_FILE, printChain, readChainFile } from '../folder/chain-file';
import { dayFileName, dayOfFile, MOST_TEXT_BYTES, POLICIES_FOLDER, policyFileName } from '../folder/folder';
import { lastRecordIn } from '../../core/journal/last-record';
import { CHUNK_LIMIT } from '../folder/chunks';
import type { JournalRecord } from '../../core/journal/record';
import { policyWithHash } from '../../core/journal/verify';

/** Nearly every file's last record lies in this much of its end. */
const LIKELY_END = 2 ** 16;

/** What is in the folder is not this studio's to write on. The message says why, and what to do. */
export class ForeignFolder extends Error {}

/** `keptAs` names the copy of what was there, if it held anything that the right file does not. */
export interface Mended {
  name: string;
  keptAs?: string;
}

const stampOf = ({ size, lastModified }: File) => `${size} ${lastModified}`;

export class JournalFolder {
  /** The bytes that the browser had to copy, since it writes a whole new file to add to one. */
  copied = 0;

  /** The files that were found damaged and were written again. */
  readonly mended: Mended[] = [];

  /** `stamps` has, by name, the size and time of each file when it was last known to be right. It is kept up to date. */
  constructor(
    private readonly folder: FileSystemDirectoryHandle,
    readonly stamps: Record<string, string> = {},
  ) {}

  isUnchanged(name: string, file: File): boolean {
    return this.stamps[name] === stampOf(file);
  }

  markRight(name: string, file: File | undefined): void {
    if (file) this.stamps[name] = stampOf(file);
  }

  /** The day files, oldest first. An empty one was only just made when a write was cut short, and is left out. */
  async days(): Promise<Map<string, File>> {
    const days: [string, File][] = [];
    for await (const [name, handle] of this.folder.entries()) {
      const day = dayOfFile(name);
      if (day !== undefined && handle.kind === 'file') days.push([day, await handle.getFile()]);
    }
    return new Map(days.filter(([, file]) => file.size > 0).sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  async chain(): Promise<Chain | undefined> {
    const file = await fileIn(this.folder, CHAIN_FILE);
    if (!file?.size) return undefined;
    const reading = readChainFile(await bytesIn(file.slice(0, LIKELY_END)));
    if (!reading.ok) throw new ForeignFolder(reading.problem);
    return reading.chain;
  }

  writeChain(chain: Chain): Promise<void> {
    return write(this.folder, CHAIN_FILE, new Blob([printChain(chain)]));
  }

  /** Adds bytes behind those that the day's file has. */
  async append(day: string, bytes: Blob[]): Promise<void> {
    const name = dayFileName(day);
    const file = await fileIn(this.folder, name);
    this.copied += file?.size ?? 0;
    await write(this.folder, name, new Blob(bytes), file?.size);
    this.markRight(name, await fileIn(this.folder, name));
  }

  /** Writes a file anew, once what was there is safe under another name. */
  async replace(name: string, damaged: File, right: Blob, folder = this.folder): Promise<void> {
    let keptAs = `${name}.damaged`;
    for (let copy = 2; await fileIn(folder, keptAs); copy++) keptAs = `${name}.damaged-${copy}`;
    await write(folder, keptAs, damaged);
    await write(folder, name, right);
    this.markRight(name, await fileIn(folder, name));
    this.mended.push({ name, keptAs });
  }

  async text(name: string): Promise<string> {
    return (await (await fileIn(this.folder, name))?.slice(0, LONGEST_RECEIPT).text()) ?? '';
  }

  /** Writes a small file unless it is that already. With `growing`, one that this does not begin with is kept. */
  async put(name: string, text: string | undefined, { growing = false } = {}): Promise<void> {
    const found = await this.text(name);
    if (text === undefined || found === text) return;
    const file = growing && !text.startsWith(found) ? await fileIn(this.folder, name) : undefined;
    await (file ? this.replace(name, file, new Blob([text])) : write(this.folder, name, new Blob([text])));
  }

  remove(day: string): Promise<void> {
    return this.folder.removeEntry(dayFileName(day));
  }

  /** Writes the texts that the folder lacks, and those that no longer match their hash there. */
  async addPolicies(texts: Map<string, string>): Promise<void> {
    const policies = await this.folder.getDirectoryHandle(POLICIES_FOLDER, { create: true });
    for (const [hash, text] of texts) {
      const name = policyFileName(hash);
      const file = await fileIn(policies, name);
      if (file && this.isUnchanged(name, file)) continue;
      if (!file || (await policyWithHash(await file.slice(0, MOST_TEXT_BYTES).text(), hash)) === undefined) {
        if (file?.size) await this.replace(name, file, new Blob([text]), policies);
        else await write(policies, name, new Blob([text]));
      }
      this.markRight(name, await fileIn(policies, name));
    }
  }
}

/** The last readable record of the newest file that has one. */
export async function lastRecordOf(files: File[]): Promise<JournalRecord | undefined> {
  for (const file of files.toReversed()) {
    const found = (await lastRecordIn(file.slice(-LIKELY_END))) ?? (await lastRecordIn(file.slice(-CHUNK_LIMIT)));
    if (found) return found.record;
  }
  return undefined;
}

async function fileIn(folder: FileSystemDirectoryHandle, name: string): Promise<File | undefined> {
  try {
    return await (await folder.getFileHandle(name)).getFile();
  } catch (error) {
    if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
    throw error;
  }
}

async function write(folder: FileSystemDirectoryHandle, name: string, data: Blob, position = 0): Promise<void> {
  const handle = await folder.getFileHandle(name, { create: true });
  const file = await handle.createWritable({ keepExistingData: position > 0 });
  await file.write({ type: 'write', position, data });
  await file.close();
}
