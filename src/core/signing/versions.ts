// `journal/versions`: a line of JSON for each time that a policy was put in force.
import { isObject } from '../call/json';
import { sha256 } from '../call/sha256';
import { parseLine } from '../journal/lines';
import type { TreeHead } from './signed-checkpoint';
import { entriesOf } from './signed-files';

export interface Version {
  hash: string;
  time: string;
  /** The name that the person gave, and the number of the journal's last record then. */
  name?: string;
  seq?: number;
  reason?: string;
}

export const printVersion = ({ hash, time, name, seq, reason }: Version) =>
  JSON.stringify({ hash, time, name, seq, reason });

/** Oldest first. A line that is no version is left out; compare with `entriesOf` to tell. */
export function readVersions(text: string | undefined): (Version & { line: string })[] {
  return entriesOf(text).flatMap((line) => {
    const value = parseLine(line);
    if (!isObject(value)) return [];
    const { hash, time, name, seq, reason } = value;
    if (typeof hash !== 'string' || !/^[\da-f]{64}$/.test(hash)) return [];
    if (typeof time !== 'string' || Number.isNaN(Date.parse(time))) return [];
    return {
      hash,
      time,
      ...(typeof name === 'string' && { name }),
      ...(typeof seq === 'number' && { seq }),
      ...(typeof reason === 'string' && { reason }),
      line,
    };
  });
}

/** What a checkpoint says of the first `most` lines, each with its LF. */
export async function digestVersions(text: string | undefined, most = Infinity): Promise<TreeHead['versions']> {
  const lines = entriesOf(text).slice(0, most);
  return { count: lines.length, hash: await sha256(lines.map((line) => `${line}\n`).join('')) };
}
