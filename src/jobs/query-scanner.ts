// Everything that a query needs a chunk's lines for. It runs on the page or, as the query worker, on another thread.
import { LF } from '../core/text/lines';
import { sentTotals } from '../journal/runs/sent-totals';
import { tallyActs } from '../journal/search/act-tally';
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

const SCANS = {
  match: matchLines,
  total: totalLines,
  values: tallyLines,
  places: tallyPlaces,
  seen: seenInLines,
  sentTotals: (bytes: Uint8Array, layout: Layout, rows: Rows, place: Place) =>
    sentTotals(recordsWith([lastKey(place)], bytes, layout, rows), place),
  acts: (bytes: Uint8Array, layout: Layout, rows: Rows, field: Parameters<typeof tallyActs>[1]) =>
    tallyActs(recordsWith(['action'], bytes, layout, rows), field),
  extract,
};

export type ScanName = keyof typeof SCANS;
export type ScanInput<Name extends ScanName> = Parameters<(typeof SCANS)[Name]>[3];
export type ScanResult<Name extends ScanName> = Awaited<ReturnType<(typeof SCANS)[Name]>>;

export const api = {
  scan: (name: ScanName, blob: Blob, layout: Layout, rows: Rows, input: unknown) =>
    withBytes<unknown>(blob, (bytes) => SCANS[name](bytes, layout, rows, input as never)),
};

/** The rows' lines, byte for byte, each with its LF, as a file on the stage. */
async function extract(bytes: Uint8Array, layout: Layout, rows: Rows, stage: string | undefined): Promise<Blob> {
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
}
