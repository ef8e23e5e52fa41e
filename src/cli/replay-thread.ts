import { parseOrThrow } from '../core/syntax/parse';
import { offer } from '../jobs/node-threads';
import type { Answers } from '../policy/replay/history-queries';
import { ChunkReader, type Lines } from '../policy/replay/reader';

let reader: ChunkReader;

const api = {
  begin: (policy: string, texts: Map<string, string>) => void (reader = new ChunkReader(parseOrThrow(policy), texts)),
  scan: (part: number, lines: Lines) => reader.scan(part, lines),
  finish: (part: number, answers: Answers) => reader.finish(part, answers),
};

export type ReplayApi = typeof api;
offer(api);
