import { expose } from 'comlink';
import { indexSegment } from '../storage/indexeddb/derived';

const api = { indexSegment };

export type IndexingWorker = typeof api;
expose(api);
