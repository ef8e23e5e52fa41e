// Room on disk for what is too large for memory, in the origin's private file system. A stage is a folder there.
// It lives as long as a Web Lock of its name is held, so whatever a closed tab left behind can be told and removed.
import type { Bytes } from '../../core/call/sha256';
import { StorageFull } from '../../core/guard/store';
import type { OutputFile } from '../folder/zip-archive';

/** Less than this stays in memory. So does everything in a private window that has no such file system. */
const FITS_IN_MEMORY = 32 * 2 ** 20;

const NO_ROOM =
  'The browser’s storage has no room to work in. Free some disk space. JSON lines and unzipped folders need no room.';

const STAGING = 'staging';
const lockOf = (name: string) => `okay-guard:${STAGING}:${name}`;

export interface Stage {
  /** What a worker passes to `createStagedFile`. Absent for a stage in memory. */
  name?: string;
  /** Removes its files. Their Blobs can no longer be read. */
  release: () => void;
}

/** Runs `fill` on a stage with room for about `bytes`. If that fails, the stage is released; else it is the caller's. */
export async function withStage<Result>(bytes: number, fill: (stage: Stage) => Promise<Result>): Promise<Result> {
  const large = bytes >= FITS_IN_MEMORY && (await stagingFolder().catch(() => undefined)) !== undefined;
  const stage = large ? await holdStage() : { release: () => undefined };
  try {
    return await fill(stage);
  } catch (error) {
    stage.release();
    const full = error instanceof Error && error.name === 'QuotaExceededError';
    throw full ? new StorageFull(NO_ROOM, { cause: error }) : error;
  }
}

async function holdStage(): Promise<Stage> {
  await sweepStaging();
  const name = crypto.randomUUID();
  return new Promise((held, failed) => {
    navigator.locks
      .request(lockOf(name), () => new Promise<void>((release) => held({ name, release })))
      .then(sweepStaging, failed);
  });
}

/** Removes every stage that no tab holds. What cannot be removed now is removed by the next sweep. */
export async function sweepStaging(): Promise<void> {
  try {
    const staging = await stagingFolder();
    for await (const name of staging.keys()) {
      await navigator.locks.request(lockOf(name), { ifAvailable: true }, async (lock) => {
        if (lock) await removeStage(staging, name);
      });
    }
  } catch {
    // A browser without this file system has nothing in it.
  }
}

/** An ended worker keeps its files open, and so in place, for a moment longer. */
async function removeStage(staging: FileSystemDirectoryHandle, name: string): Promise<void> {
  for (const wait of [0, 500, 3000]) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      await staging.removeEntry(name, { recursive: true });
      return;
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'NoModificationAllowedError')) return;
    }
  }
}

async function stagingFolder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(STAGING, { create: true });
}

/** Only workers have this, so the page's own types leave it out. */
interface WorkerFileHandle extends FileSystemFileHandle {
  createSyncAccessHandle(): Promise<{ write(bytes: Bytes): number; close(): void }>;
}

/** A new file on a stage. Call it from a worker. */
export async function createStagedFile(stage: string | undefined): Promise<OutputFile> {
  const folder = stage && (await (await stagingFolder()).getDirectoryHandle(stage, { create: true }));
  const handle = folder ? await folder.getFileHandle(crypto.randomUUID(), { create: true }) : undefined;
  const disk = await (handle as WorkerFileHandle | undefined)?.createSyncAccessHandle();
  const memory: Bytes[] = [];
  const file: OutputFile = {
    size: 0,
    append(bytes) {
      if (!disk) memory.push(bytes);
      else if (disk.write(bytes) !== bytes.length) throw new DOMException('', 'QuotaExceededError');
      file.size += bytes.length;
    },
    async close() {
      disk?.close();
      return handle ? handle.getFile() : new Blob(memory);
    },
  };
  return file;
}
