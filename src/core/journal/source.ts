import type { Bytes } from '../call/sha256';
import type { Draft } from './record';
import type { Chain } from './chain';

/** Where some lines are from. */
export interface Origin {
  /** The UTC day that they are kept under. */
  day?: string;
  /** For lines that are in a file: its name, and the number of their first line there. */
  file?: string;
  line?: number;
}

/** Whole lines, about a thousand at most. It can be posted to a worker without copying its bytes. */
export interface Chunk extends Origin {
  blob: Blob;
  /** For a segment of the studio's own journal. */
  key?: number;
  /** The least and greatest number that it is said to hold. They only say where to look: the lines have the last word. */
  first?: number;
  last?: number;
  /** How many readable records it is said to hold. */
  count?: number;
}

/** The texts of the files that a signature adds to a journal, by name. Only a period's zip has the last. */
export type SignedFiles = Partial<Record<'keys' | 'versions' | 'tree' | 'checkpoint' | 'period.tlog-proof', string>>;

/** What a journal holds beside its lines, whether it is in a folder, a zip or the studio's database. */
export interface Companions {
  /** Absent when lines came without a `chain.json`. */
  chain?: Chain;
  /** Why the `chain.json` that came with them cannot be read. */
  chainProblem?: string;
  /** Texts by the hash that they are filed under. Absent when lines came without a `policies/` folder. */
  policies?: Map<string, string>;
  /** The hashes of the files in `policies/` that are not UTF-8, and so have no text. */
  policiesNotUtf8?: string[];
  signed?: SignedFiles;
}

/** A whole journal at one moment. Its Blobs stay readable whatever happens to the journal afterwards. */
export interface Snapshot extends Companions {
  chunks: Chunk[];
  /** Calls that have no record yet. */
  underWay: Draft[];
}

export const bytesIn = async (blob: Blob): Promise<Bytes> => new Uint8Array(await blob.arrayBuffer());

/** The chunk that is said to hold a record. */
export function chunkAround(chunks: Chunk[], seq: number): Chunk | undefined {
  return chunks.find(({ first = 0, last = Infinity }) => first <= seq && seq <= last);
}
