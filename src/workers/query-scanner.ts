import type { Path } from '../call/path';
import type { LineTest } from '../journal/query/filter';
import { fitLayout, type Layout, matchLines, tallyLines, totalLines } from '../journal/query/match-lines';
import type { Rows } from '../journal/query/match-summary';
import { createStagedFile } from '../storage/staging';

/** Some rows of a piece, with what it takes to find them in its bytes. */
export interface Selection {
  blob: Blob;
  layout: Layout;
  rows: Rows;
}

const LF = 10;

async function bytesOf(blob: Blob) {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Everything that a query needs a piece's lines for. */
export const scanner = {
  match: async ({ blob, layout, rows }: Selection, tests: LineTest[]) =>
    matchLines(await bytesOf(blob), layout, rows, tests),

  total: async ({ blob, layout, rows }: Selection, paths: Path[]) =>
    totalLines(await bytesOf(blob), layout, rows, paths),

  tally: async ({ blob, layout, rows }: Selection, path: Path) => tallyLines(await bytesOf(blob), layout, rows, path),

  /** The rows' lines, byte for byte, each with its LF, as a file on the stage. */
  async extract({ blob, layout, rows }: Selection, stage: string | undefined) {
    const bytes = await bytesOf(blob);
    const { offsets } = fitLayout(layout, bytes);
    const lines = Array.from(rows, (row) => bytes.subarray(offsets[2 * row], offsets[2 * row + 1]));
    const joined = new Uint8Array(lines.reduce((size, line) => size + line.length + 1, 0)).fill(LF);
    let place = 0;
    for (const line of lines) {
      joined.set(line, place);
      place += line.length + 1;
    }
    const file = await createStagedFile(stage);
    file.append(joined);
    return file.close();
  },
};

export type Scanner = typeof scanner;
