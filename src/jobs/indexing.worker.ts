import { indexSegment } from '../storage/indexeddb/derived';

export const api = { indexSegment };
