import { tallyActs } from '../journal/search/act-tally';
import type { ActField } from '../journal/search/fields';
import type { LineTest } from '../journal/search/filter';
import { sentTotals } from '../journal/runs/sent-totals';
import {
  fitLayout,
  lastKey,
  type Layout,
  matchLines,
  recordsWith,
  tallyLines,
  tallyPlaces,
  totalLines,
} from '../journal/search/match-lines';
import type { Rows } from '../journal/search/match-summary';
import type { Place } from '../journal/search/place';
import { seenInLines } from '../journal/search/seen-arguments';
import { createStagedFile } from '../storage/indexeddb/staging';
import { withBytes } from '../storage/indexeddb/with-bytes';
import { LF } from '../core/text/lines';

/** Some rows of a chunk, with what it takes to find them in its bytes. */
export interface Selection {
  blob: Blob;
  layout: Layout;
  rows: Rows;
}

/** Everything that a query needs a chunk's lines for. */
export const scanner = {
  match: ({ blob, layout, rows }: Selection, tests: LineTest[]) =>
    withBytes(blob, (bytes) => matchLines(bytes, layout, rows, tests)),

  total: ({ blob, layout, rows }: Selection, places: Place[]) =>
    withBytes(blob, (bytes) => totalLines(bytes, layout, rows, places)),

  sentTotals: ({ blob, layout, rows }: Selection, place: Place) =>
    withBytes(blob, (bytes) => sentTotals(recordsWith([lastKey(place)], bytes, layout, rows), place)),

  tally: ({ blob, layout, rows }: Selection, places: Place[]) =>
    withBytes(blob, (bytes) => tallyLines(bytes, layout, rows, places)),

  places: ({ blob, layout, rows }: Selection) => withBytes(blob, (bytes) => tallyPlaces(bytes, layout, rows)),

  acts: ({ blob, layout, rows }: Selection, field: Exclude<ActField, 'does'>) =>
    withBytes(blob, (bytes) => tallyActs(recordsWith(['action'], bytes, layout, rows), field)),

  seen: ({ blob, layout, rows }: Selection) => withBytes(blob, (bytes) => seenInLines(bytes, layout, rows)),

  /** The rows' lines, byte for byte, each with its LF, as a file on the stage. */
  async extract({ blob, layout, rows }: Selection, stage: string | undefined) {
    const joined = await withBytes(blob, (bytes) => joinRows(bytes, layout, rows));
    const file = await createStagedFile(stage);
    file.append(joined);
    return file.close();
  },
};

export type Scanner = typeof scanner;

function joinRows(bytes: Uint8Array, layout: Layout, rows: Rows) {
  const { offsets } = fitLayout(layout, bytes);
  const lines = Array.from(rows, (row) => bytes.subarray(offsets[2 * row], offsets[2 * row + 1]));
  const joined = new Uint8Array(lines.reduce((size, line) => size + line.length + 1, 0)).fill(LF);
  let place = 0;
  for (const line of lines) {
    joined.set(line, place);
    place += line.length + 1;
  }
  return joined;
}
