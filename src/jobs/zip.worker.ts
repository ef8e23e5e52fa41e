import { createStagedFile } from '../storage/indexeddb/staging';
import type { Progress } from './runner';
import { readZip, writeZip } from '../storage/folder/zip-archive';

export const api = {
  write: async (files: Map<string, Blob>, stage: string | undefined, progress: Progress) =>
    writeZip(files, await createStagedFile(stage), progress),

  read: async (zip: File, stage: string | undefined, progress: Progress) =>
    readZip(zip, await createStagedFile(stage), progress),
};
