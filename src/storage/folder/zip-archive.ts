import {
  BlobReader,
  configure,
  ERR_ENCRYPTED,
  ERR_INVALID_UNCOMPRESSED_SIZE,
  ERR_UNSUPPORTED_COMPRESSION,
  type Entry,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { Bytes } from '../../core/call/sha256';
import { formatBytes, formatNumber, messageOf } from '../../core/call/wording';
import { findJournal, type Found } from './folder';

// This is a worker or the command, and the platform's own streams do the compressing.
configure({ useWebWorkers: false });

/** Hashes do not compress, so a real journal shrinks to about a tenth. A zip that swells far more is a bomb. */
const MOST_SWELLING = 200;
const ALWAYS_UNPACKED = 128 * 2 ** 20;
const MOST_ENTRIES = 50_000;

/** Where a zip, or what it held, is written. */
export interface OutputFile {
  size: number;
  append(bytes: Bytes): void;
  close(): Promise<Blob>;
}

type Progress = (done: number, total: number) => void;

/** Streams files into a zip, which becomes zip64 by itself past 4 GB. A path that ends with a slash is a folder. */
export async function writeZip(files: Map<string, Blob>, out: OutputFile, progress: Progress): Promise<Blob> {
  const total = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  const zip = new ZipWriter(into(out));
  let done = 0;
  for (const [path, blob] of files) {
    if (path.endsWith('/')) await zip.add(path, undefined, { directory: true });
    else await zip.add(path, new BlobReader(blob), { onprogress: (read) => progress(done + read, total) });
    done += blob.size;
  }
  await zip.close();
  return out.close();
}

/** All that is kept of an entry. The library's own takes kilobytes, so a zip's are gone through and never collected. */
interface Listed {
  place: number;
  size: number;
}

/** No entry is ever written under its own name, so none is unsafe. */
const entriesOf = (zip: File): AsyncGenerator<Entry> =>
  new ZipReader(new BlobReader(zip), { filenameValidation: 'tolerant' }).getEntriesGenerator();

/** Unpacks the journal in a zip, and nothing else that it holds. */
export async function readZip(zip: File, out: OutputFile, progress: Progress): Promise<Found<Blob>> {
  const refused = (why: string) => ({ ok: false as const, problem: `${zip.name} ${why}` });
  try {
    const entries: [string, Listed][] = [];
    for await (const { filename, uncompressedSize } of entriesOf(zip)) {
      if (entries.push([filename, { place: entries.length, size: uncompressedSize }]) > MOST_ENTRIES) {
        return refused(`holds more than ${formatNumber(MOST_ENTRIES)} files. Unzip it and open the journal’s folder.`);
      }
    }
    const found = findJournal(entries);
    if (!found.ok) return found;
    const { lines, chain, policies, signed } = found.layout;
    const wanted = [
      ...lines.values(),
      ...(policies?.values() ?? []),
      ...(signed?.values() ?? []),
      ...(chain ? [chain] : []),
    ];
    const total = wanted.reduce((sum, entry) => sum + entry.size, 0);
    if (total > Math.max(ALWAYS_UNPACKED, zip.size * MOST_SWELLING)) {
      return refused(
        `would unpack to ${formatBytes(total)}, over ${MOST_SWELLING} times its size. If you trust it, unzip it and open the folder.`,
      );
    }
    const blobOf = await unpack(zip, wanted, out, (done) => progress(done, total));
    const blobs = <Key>(files: Map<Key, Listed>) => new Map(Array.from(files, ([key, entry]) => [key, blobOf(entry)]));
    return {
      ok: true,
      layout: {
        lines: blobs(lines),
        chain: chain && blobOf(chain),
        policies: policies && blobs(policies),
        signed: signed && blobs(signed),
      },
    };
  } catch (error) {
    if (error instanceof DOMException) throw error;
    const message = messageOf(error);
    if (message === ERR_ENCRYPTED) return refused('has a password. Unzip it and open the folder.');
    if (message === ERR_UNSUPPORTED_COMPRESSION)
      return refused('is compressed in an unusual way. Unzip it and open the folder.');
    const why = message === ERR_INVALID_UNCOMPRESSED_SIZE ? 'a file is not the size that it claims' : message;
    return refused(`is damaged or cut short (${why}). Get another copy of it.`);
  }
}

async function unpack(
  zip: File,
  wanted: Listed[],
  out: OutputFile,
  progress: (done: number) => void,
): Promise<(entry: Listed) => Blob> {
  const starts = new Map(wanted.map(({ place }) => [place, 0]));
  let place = 0;
  for await (const entry of entriesOf(zip)) {
    if (starts.has(place) && !entry.directory) {
      starts.set(place, out.size);
      await entry.getData(into(out), { checkCrc32: true, onprogress: () => progress(out.size) });
    }
    place++;
  }
  const all = await out.close();
  return ({ place, size }) => all.slice(starts.get(place)).slice(0, size);
}

function into(file: OutputFile): WritableStream<Bytes> {
  return new WritableStream({ write: (bytes) => file.append(bytes) });
}
