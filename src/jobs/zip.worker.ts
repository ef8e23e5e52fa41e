import { expose } from 'comlink';
import { createStagedFile } from '../storage/indexeddb/staging';
import type { JobControl } from './pool';
import { readZip, writeZip } from '../storage/folder/zip-archive';

type Progress = JobControl['progress'];

const api = {
  write: async (files: Map<string, Blob>, stage: string | undefined, progress: Progress) =>
    writeZip(files, await createStagedFile(stage), progress),

  read: async (zip: File, stage: string | undefined, progress: Progress) =>
    readZip(zip, await createStagedFile(stage), progress),
};

export type ZipWorker = typeof api;
expose(api);
