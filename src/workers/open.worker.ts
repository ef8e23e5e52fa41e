import { expose } from 'comlink';
import { scanFile } from './open-files';

const api = { scanFile };

export type OpenWorker = typeof api;
expose(api);
