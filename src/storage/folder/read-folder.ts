// The one reader of a journal's files, for the command and the studio alike.
import { formatNumber } from '../../core/call/wording';
import type { Bytes } from '../../core/call/sha256';
import { recordsIn } from '../../core/journal/lines';
import { bytesIn, type Companions } from '../../core/journal/source';
import { policyWithHash } from '../../core/journal/verify';
import { decodeExactly, decodeUtf8, NOT_UTF8 } from '../../core/text/decode';
import { LONGEST_RECEIPT } from '../../core/signing/receipt';
import { SIGNED_FILE_NAMES } from '../../core/signing/signed-files';
import type { ByteChunk, KeepChunk } from '../../journal/split-lines';
import { readChainFile } from './chain-file';
import { splitChunks } from './chunks';
import { dayOfFile, type Layout, MOST_TEXT_BYTES } from './folder';

/** A file's bytes, or its first `most`. */
export type Open<File> = (file: File, most?: number) => AsyncIterable<Uint8Array>;

/** The files are not a journal that this release can read. The message says why. */
export class NotAJournal extends Error {}

export interface JournalFolder<File> extends Companions {
  /** The files of lines, in the journal's order. */
  files: { name: string; day?: string; file: File }[];
  /** Whether the `chainProblem` is only that a later release wrote it. */
  newer: boolean;
}

/** A damaged journal has some lines that are no records. After this many chunks of nothing else, it is no journal. */
const MOST_BARREN = 20;

/** Reads all but the lines. The head is read before them, so a write that is under way can only add records after it. */
export async function readFolder<File>(layout: Layout<File>, open: Open<File>): Promise<JournalFolder<File>> {
  const folder: JournalFolder<File> = { files: [], newer: false };
  const bytesOf = async (file: File, most = MOST_TEXT_BYTES) => {
    const pieces: Bytes[] = [];
    for await (const piece of open(file, most)) pieces.push(piece as Bytes);
    return bytesIn(new Blob(pieces));
  };

  // The checkpoint is written last, so it is read first.
  for (const name of SIGNED_FILE_NAMES.toReversed()) {
    const file = layout.signed?.get(name);
    if (file !== undefined)
      (folder.signed ??= {})[name] = new TextDecoder().decode(await bytesOf(file, LONGEST_RECEIPT + 1));
  }

  if (layout.chain !== undefined) {
    const reading = readChainFile(await bytesOf(layout.chain));
    if (reading.ok) folder.chain = reading.chain;
    else [folder.chainProblem, folder.newer] = [reading.problem, reading.newer];
  }

  if (layout.policies) {
    [folder.policies, folder.policiesNotUtf8] = [new Map(), []];
    for (const [hash, file] of layout.policies) {
      const bytes = await bytesOf(file);
      const copy = decodeExactly(bytes);
      const sound = copy === undefined ? undefined : await policyWithHash(copy, hash);
      const text = sound ?? decodeUtf8(bytes);
      if (text === undefined) folder.policiesNotUtf8.push(hash);
      else folder.policies.set(hash, text);
    }
  }

  folder.files = await inOrder(layout.lines, open);
  return folder;
}

/** A file's lines, in bounded memory. Throws `NotAJournal` rather than read on through lines that hold no record. */
export async function* readChunks(
  name: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  keep?: KeepChunk,
): AsyncGenerator<ByteChunk> {
  let barren: { line: number; chunks: number } | undefined;
  for await (const chunk of splitChunks(bytes, keep)) {
    if (!recordsIn(chunk.bytes).next().done) barren = undefined;
    else if (!barren) barren = { line: chunk.line, chunks: 1 };
    else if (++barren.chunks > MOST_BARREN) {
      if (decodeUtf8(chunk.bytes) === undefined) throw new NotAJournal(`${name} ${NOT_UTF8}`);
      const lines = `${formatNumber(barren.line)} to ${formatNumber(chunk.line)}`;
      throw new NotAJournal(`${name} has no record in lines ${lines}, so it is not a journal. Leave it out.`);
    }
    yield chunk;
  }
}

/** Day files go by their names, as the format has it. Names of any other kind say nothing, so those go by their records. */
async function inOrder<File>(lines: Map<string, File>, open: Open<File>): Promise<JournalFolder<File>['files']> {
  const files = Array.from(lines, ([name, file]) => ({ name, day: dayOfFile(name), file }));
  files.sort((a, b) => (a.name < b.name ? -1 : 1));
  if (files.length === 1 || files.every(({ day }) => day !== undefined)) return files;
  const numbered = [];
  for (const each of files) numbered.push({ each, first: await firstNumber(open(each.file)) });
  return numbered.sort((a, b) => a.first - b.first).map(({ each }) => each);
}

/** A file with no record goes last. */
async function firstNumber(bytes: AsyncIterable<Uint8Array>): Promise<number> {
  let barren = 0;
  for await (const chunk of splitChunks(bytes)) {
    for (const { seq } of recordsIn(chunk.bytes)) return seq;
    if (++barren > MOST_BARREN) break;
  }
  return Number.MAX_SAFE_INTEGER;
}
